import type { Overview } from '@berth/contracts'

export interface Unlisted {
  /** The list that has them all. */
  to: string
  /** That of the servers, or null for nodes. */
  status: string | null
  count: number
}

/** The overview names only the first few offline nodes and failed servers. These are the rest. */
export function unlistedIn(overview: Overview): Unlisted[] {
  const offline = overview.nodes.filter(({ health }) => health.state === 'offline')
  const nodes = {
    to: '/admin/nodes?state=offline',
    status: null,
    count: overview.totals.nodes_offline - offline.length,
  }
  const servers = overview.servers_by_status
    .filter(({ status }) => status?.endsWith('_failed'))
    .map(({ status, count }) => ({
      to: `/admin/servers?status=${status}`,
      status,
      count: count - overview.failed_servers.filter((server) => server.status === status).length,
    }))
  return [nodes, ...servers].filter(({ count }) => count > 0)
}
