import { expect } from 'vitest'
import { BACKUP_SERVER } from '../../../simulator/inventory.ts'
import { startTestNode } from '../../../simulator/testing/index.ts'
import { addSite, nodeFields, removeSite, settled } from '../../../testing/index.ts'
import { test as base } from '../../webhooks/testing/index.ts'

type Cluster = Awaited<ReturnType<typeof addCluster>>

/** A site whose node has a second member beside it, in the same location and pool. */
async function addCluster(admin, simulated) {
  const site = await addSite(admin, simulated)
  const [peer] = simulated.peers
  const fields = nodeFields(peer, site.location.id)
  const second = await admin.ok('POST', '/api/admin/nodes', fields)
  const secondPath = `/api/admin/nodes/${second.id}`
  const attach = (...node_ids: number[]) =>
    admin.send('PUT', site.poolPath, { name: site.pool.name, node_ids })
  await attach(site.node.id, second.id)
  const clusterOf = async (path: string) => (await admin.get(path)).cluster_name
  await expect
    .poll(() => Promise.all([site.nodePath, secondPath].map(clusterOf)))
    .not.toContain(null)

  const pathOf = ({ uuid }) => `/api/admin/servers/${uuid}`
  const send = (server, to = second) =>
    admin.send('POST', `${pathOf(server)}/move`, { node_id: to.id })
  return {
    ...site,
    peer,
    second: { ...second, path: secondPath, fields },
    attach,
    pathOf,
    send,
    check: (server) => admin.get(`${pathOf(server)}/move`),
    vm: (server) => simulated.machine(server.vmid),
    shareBackups: () =>
      admin.ok('PUT', site.nodePath, { ...site.fields, backup_storage: BACKUP_SERVER.storage }),

    /** Gives the server once the move has ended. */
    async move(server, to = second) {
      expect(await send(server, to)).toMatchObject({ status: 200 })
      return settled(admin, server)
    },

    /** Leaves the move's task running, and gives the function that lets it end. */
    async beginMove(server) {
      const held = simulated.faults.holdNextTask('qmigrate')
      expect(await send(server)).toMatchObject({ status: 200 })
      await held.started
      return held.release
    },
  }
}

export const test = base.extend<{ cluster: Cluster }>({
  async cluster({ panel, admin }, provide) {
    const simulated = await startTestNode({
      peers: ['second'],
      peerStorage: 'lvmthin',
      pace: 0.005,
    })
    const cluster = await addCluster(admin, simulated)
    await provide(cluster)
    for (const { id } of [cluster.node, cluster.second]) await removeSite(panel, admin, id)
    await simulated.close()
  },
})
