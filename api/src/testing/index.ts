// oxlint-disable no-empty-pattern -- vitest reads what a fixture needs from this pattern.

import { pino } from 'pino'
import { test as base } from 'vitest'
import { readConfig } from '../config.ts'
import { type Panel, type PanelOptions, startPanel, startWorkerProcess } from '../panel.ts'
import { startTestNode, type TestNode } from '../simulator/testing/index.ts'
import type { Timing } from '../timing.ts'
import { type Client, signIn } from './client.ts'
import { inThisProcess } from './in-process.ts'
import { addSite, type Site } from './site.ts'
import { makeStorage, type Storage } from './storage.ts'
import { straySecrets } from './stray-secrets.ts'

export * from './client.ts'
export * from './paths.ts'
export * from './site.ts'
export * from './storage.ts'

export const ADMIN = { email: 'admin@example.com', password: 'first admin password' }

/** A request to a node outlasts any test, so that none passes only because a hung one timed out. */
const QUICK: Partial<Timing> = {
  watch: 500,
  survey: 1000,
  chores: 2000,
  // The first look checks every file of every remote, which costs more than most tests.
  release: Infinity,
  // Tests change VMs behind the panel's back, to see what a job makes of it.
  inspect: Infinity,
  lostRequest: 200,
  recheck: 1000,
  sharedAnswer: 0,
  nodeRequest: 120_000,
  // A busy machine must not pass for a frozen process.
  fence: 120_000,
  orderLine: 120_000,
  idleTransaction: 120_000,
}

export const EAGER_CHORES: Partial<Timing> = { chores: 250, downloadProgress: 250 }

export type TestPanel = Panel & { logLines: string[] }

function optionsFor(storage: Storage, env: object, timing: Partial<Timing>) {
  const config = readConfig({
    BERTH_PORT: '0',
    BERTH_ADMIN_EMAIL: ADMIN.email,
    BERTH_ADMIN_PASSWORD: ADMIN.password,
    ...storage.env,
    ...env,
  })
  const logLines: string[] = []
  const log = pino({ level: 'debug' }, { write: (line) => logLines.push(line) })
  return { config, log, timing: { ...QUICK, ...timing }, logLines }
}

export async function startTestPanel(
  storage: Storage,
  { env = {}, timing = {}, demo = false, role = 'all' } = {},
): Promise<TestPanel> {
  const { logLines, ...options } = optionsFor(storage, env, timing)
  return { ...inThisProcess(await startPanel({ ...options, demo, role })), logLines }
}

/** `berth worker`, in this process. */
export async function startTestWorker(storage: Storage, { env = {}, timing = {} } = {}) {
  const { logLines, ...options } = optionsFor(storage, env, timing)
  return { ...(await startWorkerProcess(options)), logLines }
}

interface Fixtures {
  /** Shared by a file's tests. */
  storage: Storage
  /** What the file's panel starts with. Set it with `test.extend`: an `override` outlasts its file. */
  timing: Partial<Timing>
  /** Likewise. `api` is for a panel that leaves the work to others. */
  role: PanelOptions['role']
  panel: TestPanel
  admin: Client
  /** Moves the clock of this test's node on. */
  nodeClock: { skip(milliseconds: number): void; now(): number }
  simulated: TestNode
  site: Site
  /** Changes the panel's deadlines until the test ends. */
  hurry: (timing: Partial<Timing>) => void
}

/** A test with a running panel. */
export const test = base.extend<Fixtures>({
  storage: [
    async ({}, provide) => {
      const storage = await makeStorage()
      await provide(storage)
      await storage.remove()
    },
    { scope: 'file' },
  ],
  timing: [{}, { scope: 'file' }],
  role: ['all', { scope: 'file' }],
  panel: [
    async ({ storage, timing, role }, provide) => {
      const panel = await startTestPanel(storage, { timing, role })
      await provide(panel)
      const strays = await straySecrets(panel.services.db).finally(() => panel.stop())
      if (strays.length > 0) throw new Error(`Key rotation would lose ${strays.join(', ')}.`)
      const errors = panel.logLines.filter((line) => JSON.parse(line).level >= 50)
      if (errors.length > 0) throw new Error(`The panel logged errors:\n${errors.join('')}`)
    },
    { scope: 'file' },
  ],
  admin: [async ({ panel }, provide) => provide(await signIn(panel.url, ADMIN)), { scope: 'file' }],
  nodeClock: async ({}, provide) => {
    let skipped = 0
    await provide({
      skip: (milliseconds) => (skipped += milliseconds),
      now: () => Date.now() + skipped,
    })
  },
  simulated: async ({ nodeClock }, provide) => {
    const node = await startTestNode({ now: () => nodeClock.now() })
    await provide(node)
    await node.close()
  },
  site: async ({ panel, admin, simulated }, provide) => {
    const site = await addSite(admin, simulated)
    await provide(site)
    await removeSite(panel, admin, site.node.id)
  },
  hurry: async ({ panel }, provide) => {
    const usual = { ...panel.services.timing }
    await provide((timing) => Object.assign(panel.services.timing, timing))
    Object.assign(panel.services.timing, usual)
  },
})

/** For a file whose tests wait for the chores. In any other, eager ones would only cost time. */
export const eagerTest = test.extend({ timing: [EAGER_CHORES, { scope: 'file' }] })

/** Or the panel would go on calling a port that another test's node may take. */
export async function removeSite({ services: { db } }: Panel, admin: Client, nodeId: number) {
  await db.query
    .updateTable('servers')
    .set({ operation_status: null })
    .where('node_id', '=', nodeId)
    .execute()
  for (const { uuid } of await admin.get(`/api/admin/servers?filter[node_id]=${nodeId}`)) {
    await admin.send('DELETE', `/api/admin/servers/${uuid}?no_purge=1`)
  }
  await admin.send('DELETE', `/api/admin/nodes/${nodeId}`)
}
