import { join } from 'node:path'
import { PassThrough } from 'node:stream'
import { expect, onTestFinished } from 'vitest'
import { backup } from '../../../commands/backup.ts'
import { restore } from '../../../commands/restore.ts'
import { startTestNode } from '../../../simulator/testing/index.ts'
import {
  ADMIN,
  addSite,
  makeStorage,
  nodeFields,
  signIn,
  startTestPanel,
} from '../../../testing/index.ts'

export const REPORT = '/api/admin/recovery'

const TIMING = { watch: 200, survey: 400, chores: 200, inspect: 60_000 }

/** A panel of its own on a cluster of two, which can be backed up and restored. */
export async function startWorld() {
  const storage = await makeStorage()
  const simulated = await startTestNode({ peers: ['second'], peerStorage: 'lvmthin', pace: 0.005 })
  let panel = await startTestPanel(storage, { timing: TIMING })
  onTestFinished(async () => {
    await stop()
    await Promise.all([simulated.close(), storage.remove()])
  })
  const env = { ...storage.env, BERTH_LOG_LEVEL: 'silent' }
  const file = join(storage.env.BERTH_DATA_DIR, 'earlier.backup')
  const surroundings = { env, stdout: new PassThrough() }

  const admin = await signIn(panel.url, ADMIN)
  const site = await addSite(admin, simulated)
  const fields = nodeFields(simulated.peers[0], site.location.id)
  const second = await admin.ok('POST', '/api/admin/nodes', fields)
  await admin.ok('PUT', site.poolPath, {
    name: site.pool.name,
    node_ids: [site.node.id, second.id],
  })
  await admin.ok('POST', `${site.poolPath}/addresses`, {
    is_bulk_action: true,
    starting_address: '192.0.2.15',
    ending_address: '192.0.2.24',
    cidr: 24,
    gateway: '192.0.2.1',
  })

  async function stop() {
    await panel.stop()
    expect(panel.logLines.filter((line) => JSON.parse(line).level >= 50)).toEqual([])
  }

  const world = {
    storage,
    env,
    simulated,
    admin,
    site,
    second,
    owner: site.owner.client,
    get panel() {
      return panel
    },
    get db() {
      return panel.services.db
    },
    stop,
    backUp: () => backup(surroundings, file),

    /** On the same port, so that the clients stay good. */
    async start() {
      const port = { BERTH_PORT: new URL(panel.url).port }
      panel = await startTestPanel(storage, { timing: TIMING, env: port })
    },

    /** Nobody is signed in afterwards. The node's log of requests starts again. */
    async restore() {
      await stop()
      await restore(surroundings, file, { replace: true })
      simulated.requests.length = 0
      await world.start()
    },

    async signInAgain() {
      await admin.trySignIn(ADMIN)
      await site.owner.client.trySignIn(site.owner.credentials)
    },

    async accept() {
      const report = await admin.get(REPORT)
      await admin.ok('POST', `${REPORT}/accept`, { digest: report.digest })
      return report
    },

    /** Lets every loop have a few turns, going by the watcher's. */
    async surveys(count: number) {
      const seen = () => simulated.requests.filter(({ path }) => path === '/version').length
      const before = seen()
      await expect.poll(seen).toBeGreaterThanOrEqual(before + 2 * count)
    },

    writes: () =>
      simulated.requests
        .filter(({ method }) => method !== 'GET')
        .map(({ method, path }) => `${method} ${path}`),
    read: ({ uuid }) => admin.get(`/api/admin/servers/${uuid}`),
    vm: (server) => simulated.machine(server.vmid),
  }
  return world
}

/** What accepting will do, by the name of each server or, for a VM that is none, its VMID. */
export function effectsIn(report) {
  const findings = report.nodes.flatMap((node) => node.findings)
  return Object.fromEntries(
    findings.map(({ server, vmid, effects }) => [server?.name ?? vmid, effects]),
  )
}
