/** Who belongs to the cluster, and what tells it from another of the same name. */
import { createHash } from 'node:crypto'
import { fingerprintOf } from '../certificate.ts'
import { CLUSTER_NAME } from '../members.ts'
import { route, shuffled } from '../router.ts'

export const membershipRoutes = [
  route('GET /cluster/status', {}, (simulation) => {
    simulation.require('/', 'Sys.Audit')
    const { cluster, troubles } = simulation
    const nodes = cluster.map((each, index) => ({
      type: 'node',
      id: `node/${each.name}`,
      name: each.name,
      ip: each.member.host,
      nodeid: cluster.length > 1 ? index + 1 : 0,
      local: Number(each === simulation),
      online: Number(!each.troubles.isOffline),
    }))
    // A lone node has no entry for its cluster.
    if (cluster.length === 1) return nodes
    const whole = { type: 'cluster', id: 'cluster', name: CLUSTER_NAME, nodes: nodes.length }
    return shuffled<object>([{ ...whole, quorate: Number(troubles.hasQuorum) }, ...nodes])
  }),

  route('GET /nodes/{node}/certificates/info', {}, ({ state, certificate }) => {
    // The authority signs nothing here. It only has to be the cluster's own, and to last.
    const digest = createHash('sha256').update(state.secret).digest('hex').toUpperCase()
    return shuffled([
      { filename: 'pve-root-ca.pem', fingerprint: digest.replace(/(..)(?!$)/g, '$1:') },
      { filename: 'pve-ssl.pem', fingerprint: fingerprintOf(certificate) },
    ])
  }),
]
