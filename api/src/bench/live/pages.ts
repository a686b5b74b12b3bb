/** What pages keep on screen, and so fetch again and again. */

import * as api from '@berth/contracts'
import { type Endpoint, type Resource, urlFor } from '@berth/contracts'

export interface PageQuery {
  url: string
  /** An announcement of any of these has it fetched again. */
  reads: readonly Resource[]
  /** If it is about one server. */
  server?: string
  /** For one that is also polled while the stream is up. */
  everyMs?: number
}

function query({ path, reads = [] }: Endpoint, server?: string, everyMs?: number): PageQuery {
  return { url: urlFor(path, { server }), reads, server, everyMs }
}

/** With its graphs. */
export function serverOverview(server: string): PageQuery[] {
  return [
    query(api.getServer, server),
    query(api.getServerState, server, 10_000),
    query(api.getServerHistory, server, 60_000),
  ]
}

/** All else that a server's pages need of its node. */
export function serverSettings(server: string): PageQuery[] {
  return [query(api.listBootDevices, server), query(api.getFirewallEnforcement, server)]
}

export const DASHBOARD = [api.getDashboard, api.getDashboardState, api.listActivity].map((each) =>
  query(each),
)

export const ADMIN_PAGES: PageQuery[][] = [
  [query(api.getOverview), query(api.listAllActivity)],
  [query(api.listAdminServers)],
  [query(api.listNodes)],
  [query(api.listOperations)],
]
