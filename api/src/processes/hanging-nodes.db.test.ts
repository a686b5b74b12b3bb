/** A request to a node outlasts these tests, so nothing here passes because one timed out. */

import { expect, onTestFinished } from 'vitest'
import { test } from '../features/moves/testing/index.ts'
import { startTestNode } from '../simulator/testing/index.ts'
import { addSite, gone, removeSite, settled } from '../testing/index.ts'

/** From its order to its deletion. */
async function useAServer(admin, site) {
  const server = await site.install()
  const path = `/api/client/servers/${server.uuid}`
  await site.owner.client.ok('POST', `${path}/settings/rename`, { hostname: 'new.example.com' })
  await site.owner.client.ok('PATCH', `${path}/state`, { state: 'shutdown' })
  expect(await settled(admin, server)).toMatchObject({ power: 'stopped' })

  // The watcher is still at work, too.
  site.simulated.editMachine(server.vmid, { status: 'running' })
  await expect
    .poll(async () => (await site.owner.client.get(`${path}/state`)).state)
    .toBe('running')
  await admin.ok('DELETE', `/api/admin/servers/${server.uuid}`)
  await gone(admin, server)
}

function turnsInPlay({ services }) {
  const { query } = services.db
  const taken = query.selectFrom('operations').select('id').where('turn_taken', '=', true)
  return async () => (await taken.where('finished_at', 'is', null).execute()).length
}

test('while three nodes hang with work queued, a server on another is made and controlled', async ({
  panel,
  admin,
  site,
}) => {
  for (let count = 0; count < 3; count++) {
    const simulated = await startTestNode()
    const hanging = await addSite(admin, simulated)
    onTestFinished(async () => {
      await removeSite(panel, admin, hanging.node.id)
      await simulated.close()
    })
    simulated.faults.hang()
    for (let order = 0; order < 5; order++) await hanging.create()
  }
  await expect.poll(turnsInPlay(panel)).toBe(8)

  await useAServer(admin, site)

  expect(await turnsInPlay(panel)()).toBeGreaterThanOrEqual(8)
})

test('moves to a member that hangs leave the node that they come from usable', async ({
  panel,
  admin,
  cluster,
}) => {
  const order = { start_on_completion: false }
  const servers = await Promise.all([1, 2, 3].map(() => cluster.install(order)))
  const releases = []
  for (const server of servers) releases.push(await cluster.beginMove(server))
  const hanging = new Set()
  cluster.peer.onRequest(({ path }) => hanging.add(/\/qemu\/(\d+)\//.exec(path)?.[1]))
  const mend = cluster.peer.faults.hang()
  for (const release of releases) release()
  await expect.poll(() => servers.every(({ vmid }) => hanging.has(String(vmid)))).toBe(true)

  await useAServer(admin, cluster)

  expect(await turnsInPlay(panel)()).toBe(3)
  mend()
  for (const server of servers) {
    expect(await settled(admin, server)).toMatchObject({ node_id: cluster.second.id })
  }
})
