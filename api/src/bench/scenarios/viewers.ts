/** Two servers on two nodes go through the same minute, one before a crowd. The nodes count. */

import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { createUser, deleteUser, setServerState } from '@berth/contracts'
import { LIMITS } from '../../limits.ts'
import type { Caller } from '../../harness/caller.ts'
import type { Installation } from '../installation.ts'
import { Audience } from '../live/audience.ts'
import { type PageQuery, serverOverview, serverSettings } from '../live/pages.ts'
import { nodeAt, operationsEnded, withWorker } from '../live/work.ts'
import type { Result, Scenario } from '../scenario.ts'
import { ADMIN, PASSWORD, type SeededServer, serverAt } from '../seed/population.ts'

const VIEWERS = 500
/** They come one by one, so their graphs fall due at different times. */
const ARRIVAL_MS = 40_000
const ACTIONS = ['shutdown', 'start', 'restart'] as const
const ACTION_EVERY_MS = 12_000
/** For the watcher's calls, which the edges of the window and a task's length can shift by one. */
const LEEWAY = 0.1

const [LONELY, POPULAR] = [serverAt(898), serverAt(998)]

export const viewers: Scenario = {
  name: 'viewers',
  title: `Calls to a node with 1 viewer of a server, and with ${VIEWERS}`,
  async run(bench) {
    const small = await bench.installation('small')
    const admin = await small.signIn(ADMIN)
    // Only its owner and admins may see a server, and each has a limit of streams.
    const staff = await addAdmins(small, admin, Math.ceil(VIEWERS / LIMITS.streams))
    const results = await withWorker(small, () => watch(small, admin, staff))
    for (const { id } of staff) await admin.call(deleteUser, { params: { user: id } })
    return results
  },
}

type Colleague = { id: number; session: Caller }

async function watch(site: Installation, admin: Caller, staff: Colleague[]): Promise<Result[]> {
  const audience = new Audience(site.url)
  const pagesOf = ({ uuid }: SeededServer): PageQuery[] => [
    ...serverOverview(uuid),
    ...serverSettings(uuid),
  ]
  const crowd = staff.flatMap(({ session }) => Array<Caller>(LIMITS.streams).fill(session))
  const counts = [callsAbout(site, LONELY), callsAbout(site, POPULAR)]

  await audience.open(admin, pagesOf(LONELY))
  const startedAt = Date.now()
  for (const [index, session] of crowd.slice(0, VIEWERS).entries()) {
    await sleep(Math.max(0, startedAt + (index * ARRIVAL_MS) / VIEWERS - Date.now()))
    await audience.open(session, pagesOf(POPULAR))
  }
  for (const state of ACTIONS) {
    const ask = ({ uuid: server }: SeededServer): Promise<unknown> =>
      admin.call(setServerState, { params: { server }, body: { state } })
    await Promise.all([ask(LONELY), ask(POPULAR), sleep(ACTION_EVERY_MS)])
    await operationsEnded(site.db)
  }
  const [few = [], many = []] = counts.map((stop) => stop())
  await audience.close()
  site.troubles.push(...audience.problems)

  const graphs = (paths: string[]): string[] => paths.filter((path) => path.endsWith('/rrddata'))
  return [
    compared('for the graphs', graphs(few).length, graphs(many).length, 0),
    compared('all, but those about other VMs', few.length, many.length, LEEWAY),
    { what: "the viewers' requests to the panel", figures: `${audience.requests}`, outcome: '' },
  ]
}

function compared(what: string, few: number, many: number, leeway: number): Result {
  const text = leeway === 0 ? 'the same' : `the same, within ${leeway * 100}%`
  const isMet = few > 0 && Math.abs(many - few) <= leeway * few
  return {
    what,
    figures: `${few} → ${many}`,
    outcome: `${(many / few).toFixed(2)} ×`,
    target: { text, isMet },
  }
}

/** Counts until the function that it gives is called. Other VMs get their routine looks meanwhile. */
function callsAbout(site: Installation, server: SeededServer): () => string[] {
  const paths: string[] = []
  const stop = nodeAt(site, server.node).onRequest(({ path }) => {
    const vmid = /\/qemu\/(\d+)/.exec(path)?.[1] ?? server.vmid
    if (Number(vmid) === server.vmid) paths.push(path)
  })
  return () => {
    stop()
    return paths
  }
}

async function addAdmins(site: Installation, admin: Caller, count: number): Promise<Colleague[]> {
  const added = []
  while (added.length < count) {
    const credentials = { email: `${randomUUID()}@example.com`, password: PASSWORD }
    const body = { name: 'Viewer', root_admin: true, ...credentials }
    const { data } = await admin.call(createUser, { body })
    added.push({ id: data.id, session: await site.signIn(credentials) })
  }
  return added
}
