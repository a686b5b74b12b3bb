/** The calls that are timed, as the pages make them. Both sizes are asked about the same servers. */

import * as api from '@berth/contracts'
import { type Endpoint, type RequestOf, urlFor } from '@berth/contracts'
import {
  NODES,
  PER_NODE,
  RESELLER_SERVERS,
  type SeededServer,
  serverAt,
} from '../seed/population.ts'

export interface TimedCall {
  name: string
  as: 'admin' | 'customer' | 'billing'
  /** For the round of that number. */
  url(round: number): string
}

type UrlValues = Parameters<typeof urlFor>[1]

const SERVERS = NODES.small * PER_NODE.servers
/** A stride that is prime to their number, so that neighbouring rounds lie far apart. */
const STRIDE = 379
const EVERY_SERVER = Array.from({ length: SERVERS }, (_, at) => serverAt((at * STRIDE) % SERVERS))
const RESELLERS = EVERY_SERVER.filter(({ id }) => id <= RESELLER_SERVERS)
const OTHERS = EVERY_SERVER.filter(({ id }) => id > RESELLER_SERVERS)

/** Client endpoints are called by the reseller, about one of its servers. */
function call<E extends Endpoint>(
  name: string,
  endpoint: E,
  request: (server: SeededServer) => RequestOf<E>,
): TimedCall {
  return get(name, endpoint.access === 'admin' ? 'admin' : 'customer', (server) => {
    const { params, query } = request(server) as { params?: UrlValues; query?: UrlValues }
    return urlFor(endpoint.path, params, query)
  })
}

function get(name: string, as: TimedCall['as'], url: (server: SeededServer) => string): TimedCall {
  const urls = (as === 'customer' ? RESELLERS : OTHERS).map(url)
  return { name, as, url: (round) => urls[round % urls.length] ?? '' }
}

const ofServer = ({ uuid }: SeededServer): { params: { server: string } } => ({
  params: { server: uuid },
})
const ofNode = ({ node }: SeededServer): { params: { node: number } } => ({
  params: { node: node + 1 },
})
const ofPool = ({ node }: SeededServer): { params: { pool: number } } => ({
  params: { pool: node + 1 },
})
const searching = (text: string): { query: { 'filter[*]': string } } => ({
  query: { 'filter[*]': text },
})
const withOwners = (query: object = {}): { query: { include: string } } => ({
  query: { ...query, include: 'user,node' },
})
const webhook = { webhook: 1 }

export const DETAILS = [
  call('server', api.getServer, ofServer),
  call('server: state', api.getServerState, ofServer),
  call('server: backups', api.listBackups, ofServer),
  call('server: backup summary', api.getBackupSummary, ofServer),
  call('server: snapshots', api.listSnapshots, ofServer),
  call('server: firewall', api.getFirewall, ofServer),
  call('server: ISOs', api.listServerIsos, ofServer),
  call('server: SSH keys', api.listServerSshKeys, ofServer),
  call('server: templates', api.listServerTemplateGroups, ofServer),
  call('account', api.getAccount, () => ({})),
  call('account: sessions', api.listSessions, () => ({})),
  call('admin: server', api.getAdminServer, (each) => ({ ...ofServer(each), ...withOwners() })),
  call('admin: user', api.getUser, ({ owner }) => ({ params: { user: owner.id } })),
  call('admin: node', api.getNode, ofNode),
  call('admin: node: maintenance', api.getMaintenance, ofNode),
  call('admin: node: templates', api.listTemplateGroups, ofNode),
  call('admin: node: ISOs', api.listIsos, ofNode),
  call('admin: location', api.getLocation, () => ({ params: { location: 1 } })),
  call('admin: location: stock', api.listLocationStock, () => ({ params: { location: 1 } })),
  call('admin: pool', api.getAddressPool, ofPool),
  call('admin: pool: map', api.getAddressMap, ofPool),
  call('admin: plan', api.getPlan, () => ({ params: { plan: 1 } })),
  call('admin: operation', api.getOperation, ({ id }) => ({ params: { operation: id } })),
  call('admin: webhook', api.getWebhook, () => ({ params: webhook })),
  call('admin: delivery', api.getWebhookDelivery, ({ id }) => ({
    params: { ...webhook, delivery: id },
  })),
  call('server: graphs', api.getServerHistory, ofServer),
  get('page: server', 'customer', ({ uuid }) => `/servers/${uuid.slice(0, 8)}`),
  get('billing: server', 'billing', ({ uuid }) => `/api/application/servers/${uuid}`),
]

export const SEARCHES = [
  call('own servers by name', api.listServers, ({ name }) => searching(name)),
  call('own activity by text', api.listActivity, ({ name }) => searching(name)),
  call('own activity by server', api.listActivity, ({ uuid }) => ({
    query: { 'filter[server]': uuid },
  })),
  call('servers by name', api.listAdminServers, ({ name }) => searching(name)),
  call('servers by part of a name', api.listAdminServers, ({ name }) =>
    searching(name.slice(2, 10)),
  ),
  call('servers by id', api.listAdminServers, ({ uuid }) => searching(uuid.slice(0, 8))),
  call('servers by IPv4', api.listAdminServers, ({ ipv4 }) => searching(ipv4)),
  call('servers by IPv6', api.listAdminServers, ({ ipv6 }) => searching(ipv6)),
  call('servers by owner', api.listAdminServers, ({ owner }) =>
    withOwners({ 'filter[user_id]': owner.id }),
  ),
  call('users by name', api.listUsers, ({ owner }) => searching(owner.word)),
  call('users by e-mail', api.listUsers, ({ owner }) => ({
    query: { 'filter[email]': owner.email },
  })),
  call('nodes by name', api.listNodes, () => searching('node-007')),
  call('pools by name', api.listAddressPools, () => searching('node-007')),
  call('addresses by IPv4', api.searchAddresses, ({ ipv4 }) => searching(ipv4)),
  call('addresses by IPv6', api.searchAddresses, ({ ipv6 }) => searching(ipv6)),
  call('addresses by a part', api.searchAddresses, ({ ipv4 }) => searching(ipv4.slice(2))),
  call('addresses by server', api.searchAddresses, ({ name }) => searching(name)),
  call('activity by text', api.listAllActivity, ({ name }) => searching(name)),
  call('activity by server', api.listAllActivity, ({ uuid }) => ({
    query: { 'filter[server]': uuid },
  })),
  call('operations by text', api.listOperations, ({ name }) => ({
    query: { 'filter[*]': name, 'filter[state]': 'all' },
  })),
  call('operations by server', api.listOperations, ({ uuid }) => ({
    query: { 'filter[server]': uuid, 'filter[state]': 'all' },
  })),
  call('deliveries by server', api.listWebhookDeliveries, ({ name }) => ({
    params: webhook,
    ...searching(name),
  })),
  get(
    'billing: user by e-mail',
    'billing',
    ({ owner }) => `/api/application/users?filter[email]=${owner.email}`,
  ),
]

/** Each is timed on its first page and on its last. */
export const LISTS = [
  call('own servers', api.listServers, () => ({})),
  call('own activity', api.listActivity, () => ({})),
  call('servers', api.listAdminServers, () => withOwners()),
  call('servers by name', api.listAdminServers, () => withOwners({ sort: 'name' })),
  call('users', api.listUsers, () => ({})),
  call('nodes', api.listNodes, () => ({})),
  call('locations', api.listLocations, () => ({})),
  call('plans', api.listPlans, () => ({})),
  call('pools', api.listAddressPools, () => ({})),
  call('addresses', api.searchAddresses, () => ({ query: { include: 'server' as const } })),
  call("a pool's addresses", api.listPoolAddresses, () => ({
    params: { pool: 3 },
    query: { include: 'server' as const },
  })),
  call("a node's addresses", api.listNodeAddresses, () => ({
    params: { node: 3 },
    query: { include: 'server' as const },
  })),
  call('activity', api.listAllActivity, () => ({})),
  call('open operations', api.listOperations, () => ({})),
  call('all operations', api.listOperations, () => ({ query: { 'filter[state]': 'all' } })),
  call('deliveries', api.listWebhookDeliveries, () => ({ params: webhook })),
  get("billing: a node's addresses", 'billing', () => '/api/application/nodes/3/addresses'),
]

export const OVERVIEWS = [
  call('dashboard', api.getDashboard, () => ({})),
  call('dashboard: state', api.getDashboardState, () => ({})),
  call('own activity: choices', api.getActivityChoices, () => ({})),
  call('admin: overview', api.getOverview, () => ({})),
  call('admin: activity: choices', api.listActivityEvents, () => ({})),
  call('admin: webhooks', api.listWebhooks, () => ({})),
  get('page: admin overview', 'admin', () => '/admin'),
]
