import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { sql } from 'kysely'
import { onTestFinished } from 'vitest'
import { type ImportFlags, importConvoy } from '../../commands/import-convoy.ts'
import type { SimulatedNode } from '../../simulator/index.ts'
import { startTestNode } from '../../simulator/testing/index.ts'
import {
  ADMIN,
  Client,
  makeStorage,
  onPostgres,
  signIn,
  startTestPanel,
} from '../../testing/index.ts'
import { runBerth } from '../../testing/run-berth.ts'
import { convoyNode, emptyConvoy } from './provider.ts'
import { CONVOY_TOKEN, startStandIn } from './stand-in.ts'

export function accessTo({ tokenId, secret, fingerprint }: SimulatedNode) {
  return { token_id: tokenId, secret, fingerprint }
}

/** A new Berth, and a Convoy whose node 3 is a simulated one. */
export async function startScene({ peers = [] as string[], timing = {} } = {}) {
  const [storage, node] = await Promise.all([makeStorage(), startTestNode({ peers })])
  const data = emptyConvoy()
  data.nodes.push(convoyNode(3, node))
  const convoy = await startStandIn(data)
  const panel = await startTestPanel(storage, { timing })
  const nodesFile = join(storage.env.BERTH_DATA_DIR, 'nodes.json')
  const env = { ...storage.env, BERTH_IMPORT_TOKEN: CONVOY_TOKEN }

  /** Beside the panel on PostgreSQL, and in its place on the embedded database. */
  async function withDatabase<T>(work: () => Promise<T>) {
    if (onPostgres) return work()
    await scene.panel.stop()
    return work().finally(async () => {
      scene.panel = await startTestPanel(storage, { timing })
      const { cookies } = scene.admin
      scene.admin = new Client(scene.panel.url)
      for (const [name, value] of cookies) scene.admin.cookies.set(name, value)
    })
  }

  const scene = {
    node,
    data,
    convoy,
    env,
    panel,
    admin: await signIn(panel.url, ADMIN),
    withDatabase,
    giveAccess: (entries: object) => writeFile(nodesFile, JSON.stringify(entries)),
    vm: (vmid: number) => node.machine(vmid),
    server: ({ uuid }: { uuid: string }) => scene.admin.get(`/api/admin/servers/${uuid}`),

    /** The built command, as a process. */
    spawn(...flags: string[]) {
      const command = runBerth(
        ['import', 'convoy', convoy.url, '--nodes', nodesFile, ...flags],
        env,
      )
      onTestFinished(() => command.stop('SIGKILL').then(() => undefined))
      return command
    },

    /** The command in this process, which is quicker. Gives its JSON. */
    async run(flags: ImportFlags = {}, surroundings = {}) {
      let printed = ''
      const stdout = { write: (text: string) => (printed += text) }
      const terminal = {
        env,
        stdin: Readable.from([]),
        stdout,
        stderr: { write() {} },
        ...surroundings,
      }
      await withDatabase(() =>
        importConvoy(terminal, convoy.url, { json: true, nodes: nodesFile, ...flags }),
      )
      return JSON.parse(printed)
    },

    /** Each write to the node since the last call, with the names of what it set. */
    writes: () =>
      node.requests
        .splice(0)
        .filter(({ method }) => method !== 'GET')
        .map(
          ({ path, parameters }) =>
            `${path.split('/qemu/')[1]} ${Object.keys(parameters).join(' ')}`,
        )
        .sort(),

    async rows(table: string) {
      const all = sql<Record<string, unknown>>`select * from ${sql.table(table)} order by 1, 2`
      return (await all.execute(scene.panel.services.db.query)).rows
    },
  }
  onTestFinished(async () => {
    await scene.panel.stop()
    await Promise.all([storage.remove(), node.close()])
  })
  await scene.giveAccess({ 'host-3': accessTo(node) })
  return scene
}

/** A report's notes or obstacles, one a line. */
export function sentences(entries: Record<string, string>[]) {
  return entries.map((entry) => Object.values(entry).join(': ')).join('\n')
}
