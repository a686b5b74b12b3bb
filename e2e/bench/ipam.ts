/** Times a pool of 65,536 entries over HTTP, on a built panel. Name databases to time only those. */

import { cpus } from 'node:os'
import {
  addAddresses,
  addSubnets,
  createAddressPool,
  deleteAddressPool,
  exportAddresses,
  getAddressMap,
  importAddresses,
  listAddressPools,
  listNodes,
  listPoolAddresses,
  searchAddresses,
  updateAddressPool,
} from '@berth/contracts'
import { request } from '@playwright/test'
import { startOwnPostgres } from '../../scripts/lib/postgres.ts'
import { findPostgres } from '../../scripts/lib/programs.ts'
import { Api } from '../support/api.ts'
import { addServer, addUser, waitUntilInstalled } from '../support/factories.ts'
import { ADMIN, Panel } from '../support/panel.ts'

const SIZE = 65_536
const REPEATS = 5

const range = (
  starting_address: string,
  ending_address: string,
  cidr: number,
  gateway: string,
) => ({
  is_bulk_action: true,
  starting_address,
  ending_address,
  cidr,
  gateway,
})

const KINDS = {
  IPv4: {
    add: (api: Api, pool: number) =>
      api.call(addAddresses, {
        params: { pool },
        body: range('10.1.0.0', '10.1.255.255', 8, '10.0.0.1'),
      }),
    value: '10.1.200.77',
    text: '10.1.200.',
    wanted: { ipv4_count: 1 },
  },
  IPv6: {
    add: (api: Api, pool: number) =>
      api.call(addAddresses, {
        params: { pool },
        body: range('2001:db8:a::1:0', '2001:db8:a::1:ffff', 64, 'fe80::1'),
      }),
    value: '2001:db8:a::1:c84d',
    text: ':1:c8',
    wanted: { ipv6_count: 1 },
  },
  '/64s': {
    add: (api: Api, pool: number) =>
      api.call(addSubnets, {
        params: { pool },
        body: { address: '2001:db8:b::', cidr: 48, subnet_cidr: 64, gateway: 'fe80::1' },
      }),
    value: '2001:db8:b:c84d::1',
    text: '2001:db8:b:c8',
    wanted: { ipv6_count: 1 },
  },
}

/** The median, in milliseconds. */
async function timed(work: () => Promise<unknown>, repeats = REPEATS): Promise<number> {
  const times = []
  for (let run = 0; run < repeats; run++) {
    const start = performance.now()
    await work()
    times.push(performance.now() - start)
  }
  return Math.round(times.toSorted((a, b) => a - b)[Math.floor(repeats / 2)]!)
}

function check(what: string, holds: boolean) {
  if (!holds) throw new Error(`Wrong result: ${what}`)
}

async function measure(api: Api, kind: (typeof KINDS)[keyof typeof KINDS]) {
  const node_ids = (await api.call(listNodes, {})).data.map(({ id }) => id)
  const addPool = async (body: { name: string; node_ids?: number[] }) =>
    (await api.call(createAddressPool, { body })).data.id
  const pool = await addPool({ name: 'Large', node_ids })
  const params = { pool }
  const search = async (text: string) => {
    const { data } = await api.call(searchAddresses, { query: { 'filter[*]': text } })
    check(text, data.length > 0)
  }
  const page = async (number: number) => {
    const { data } = await api.call(listPoolAddresses, { params, query: { page: number } })
    check(`page ${number}`, data.length > 0)
  }
  const owner = await addUser(api)
  const limits = { cpu: 1, memory: 2 ** 28, disk: 10 * 2 ** 30, ...kind.wanted }
  const servers: Awaited<ReturnType<typeof addServer>>[] = []
  let csv = ''

  const figures = {
    add: await timed(
      async () => check('add', (await kind.add(api, pool)).data.created === SIZE),
      1,
    ),
    'refuse a /64 as a range': await timed(async () => {
      const body = range('2001:db8:5::1', '2001:db8:5:0:ffff:ffff:ffff:ffff', 64, 'fe80::1')
      check('refusal', (await api.send(addAddresses, { params, body })).status() === 422)
    }),
    'first page': await timed(() => page(1)),
    'last page': await timed(() => page(Math.ceil(SIZE / 50))),
    'search by value': await timed(() => search(kind.value)),
    'search by text': await timed(() => search(kind.text)),
    map: await timed(() => api.call(getAddressMap, { params })),
    'pool list': await timed(() => api.call(listAddressPools, {})),
    export: await timed(
      async () => (csv = await (await api.send(exportAddresses, { params })).text()),
      1,
    ),
    'create a server with the next free': await timed(async () =>
      servers.push(await addServer(api, owner, { limits })),
    ),
  }
  for (const server of servers) await waitUntilInstalled(api, server)
  const copy = { pool: await addPool({ name: 'Copy' }) }
  const importing = await timed(async () => {
    check(
      'import',
      (await api.call(importAddresses, { params: copy, body: { csv } })).data.created === SIZE,
    )
  }, 1)
  return { ...figures, import: importing }
}

/** Each kind gets a new panel, whose node has no other pool. */
async function onNewPanel(env: Record<string, string>, kind: (typeof KINDS)[keyof typeof KINDS]) {
  const panel = new Panel({ env, optimised: true })
  try {
    await panel.start()
    const context = await request.newContext({ timeout: 0 })
    const api = await new Api(context, panel.url).signIn(ADMIN)
    for (const { id: pool, name } of (await api.call(listAddressPools, {})).data) {
      await api.call(updateAddressPool, { params: { pool }, body: { name, node_ids: [] } })
      await api.call(deleteAddressPool, { params: { pool } })
    }
    return await measure(api, kind).finally(() => context.dispose())
  } finally {
    await panel.dispose()
  }
}

async function settingsFor(database: string): Promise<Record<string, string>> {
  if (database === 'embedded') return {}
  const programs = findPostgres()
  if (database !== 'postgres') throw new Error('The databases are postgres and embedded.')
  if (!programs) throw new Error('PostgreSQL is not installed.')
  return { BERTH_DATABASE_URL: (await startOwnPostgres(programs)).url }
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`)
for (const database of process.argv.length > 2 ? process.argv.slice(2) : ['postgres', 'embedded']) {
  const table: Record<string, Record<string, number>> = {}
  for (const [name, kind] of Object.entries(KINDS)) {
    const figures = await onNewPanel(await settingsFor(database), kind)
    for (const [what, ms] of Object.entries(figures)) table[what] = { ...table[what], [name]: ms }
  }
  console.log(`\n${database}, in milliseconds`)
  console.table(table)
}
