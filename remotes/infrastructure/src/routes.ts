import {
  getAddressPool,
  getAdminServer,
  getCoterm,
  getIso,
  getLocation,
  getNode,
  getOperation,
  getOverview,
  getPlan,
  getRecoveryReport,
  getServerState,
  getUser,
  listActivityEvents,
  listAddressPools,
  listAdminServers,
  listAllActivity,
  listCotermNodes,
  listCoterms,
  listFindings,
  listIsos,
  listLocations,
  listNodeAddresses,
  listNodes,
  listOperations,
  listPlans,
  listTemplateGroups,
  listTokenCommands,
  listUnmanagedMachines,
  listUsers,
  listWebhooks,
} from '@berth/contracts'
import { type Preload, preload, preloadList, type RouteDeclaration } from '@berth/sdk/declaration'

export const NODE = '/admin/nodes/:node'
export const SERVER = '/admin/servers/:server'

const CHOSEN_LOCATION = preload(getLocation, { params: { location: ':location_id' } })
const CHOSEN_NODE = preload(listNodes, { query: { 'filter[id]': ':node_id' } })
const CHOSEN_OWNER = preload(listUsers, { query: { 'filter[id]': ':user_id' } })
const CHOSEN_SERVER = preload(listAdminServers, { query: { 'filter[*]': ':server', per_page: 15 } })
/** An only node is chosen from the start. */
const NEW_SERVER = [preload(listNodes), preload(listNodes, { query: { 'filter[id]': '@id' } })]

function firstSteps(node: string, when: Preload['when'] = {}): Preload[] {
  const ofNode = { params: { node }, when }
  return [
    preload(listTemplateGroups, ofNode),
    preload(listNodeAddresses, { ...ofNode, query: { 'filter[state]': 'free', per_page: 1 } }),
    preload(listAddressPools, { when, query: { 'filter[node_id]': node, per_page: 1 } }),
  ]
}

function serverList(scope: Preload['query'] = {}): Preload[] {
  return [
    preloadList(listAdminServers, { query: { include: 'user,node', ...scope } }),
    CHOSEN_NODE,
    CHOSEN_OWNER,
    preload(getAddressPool, { params: { pool: ':address_pool_id' } }),
    preload(getPlan, { params: { plan: ':plan_id' } }),
    CHOSEN_LOCATION,
  ]
}

export const routes: RouteDeclaration[] = [
  {
    path: '/admin',
    role: 'admin',
    module: 'overview',
    preload: [
      preload(getOverview),
      preload(listWebhooks),
      ...firstSteps('@nodes.0.id', { 'totals.servers': 0 }),
      preload(listFindings, { query: { 'filter[dismissed]': false, per_page: 5 } }),
      preload(listAllActivity, { query: { per_page: 8 } }),
    ],
  },
  {
    path: '/admin/locations',
    role: 'admin',
    module: 'locations',
    preload: [preloadList(listLocations)],
    children: [
      { path: 'new', module: 'location-new' },
      { path: ':location', module: 'location-edit', preload: [preload(getLocation)] },
    ],
  },
  {
    path: '/admin/plans',
    role: 'admin',
    module: 'plans',
    preload: [preloadList(listPlans)],
    children: [
      { path: 'new', module: 'plan-new' },
      { path: ':plan', module: 'plan-edit', preload: [preload(getPlan)] },
      { path: ':plan/duplicate', module: 'plan-duplicate', preload: [preload(getPlan)] },
    ],
  },
  {
    path: '/admin/coterms',
    role: 'admin',
    module: 'coterms',
    preload: [preloadList(listCoterms)],
    children: [
      { path: 'new', module: 'coterm-new' },
      {
        path: ':coterm',
        module: 'coterm-edit',
        preload: [preload(getCoterm), preload(listCotermNodes, { query: { per_page: 100 } })],
      },
    ],
  },
  {
    path: '/admin/nodes',
    role: 'admin',
    module: 'nodes',
    preload: [preloadList(listNodes), CHOSEN_LOCATION],
  },
  {
    path: '/admin/nodes/new',
    role: 'admin',
    module: 'node-new',
    preload: [preload(listTokenCommands)],
  },
  {
    path: '/admin/nodes/new/manual',
    role: 'admin',
    module: 'node-manual',
    preload: [preload(listLocations), preload(getLocation, { params: { location: '@id' } })],
  },
  {
    path: '/admin/nodes/new/next',
    role: 'admin',
    module: 'node-next',
    preload: [
      preload(listNodes, { query: { 'filter[id]': ':nodes', per_page: 100 } }),
      ...firstSteps('@id'),
    ],
  },
  {
    path: NODE,
    role: 'admin',
    module: 'node-layout',
    preload: [preload(getNode)],
    children: [
      { index: true, module: 'node-overview' },
      {
        path: 'servers',
        module: 'node-servers',
        preload: serverList({ 'filter[node_id]': ':node' }),
      },
      { path: 'servers/adopt', module: 'node-adopt', preload: [preload(listUnmanagedMachines)] },
      {
        path: 'isos',
        module: 'node-isos',
        preload: [preloadList(listIsos)],
        children: [
          { path: 'new', module: 'iso-new' },
          { path: ':iso', module: 'iso-edit', preload: [preload(getIso)] },
        ],
      },
      {
        path: 'templates',
        module: 'templates',
        preload: [preload(listTemplateGroups)],
        children: [
          { path: 'new', module: 'template-group-new' },
          { path: ':group', module: 'template-group-edit' },
          { path: ':group/new', module: 'template-new' },
          { path: ':group/:template', module: 'template-edit' },
        ],
      },
      { path: 'settings', redirect: `${NODE}/settings/general` },
      {
        path: 'settings/general',
        module: 'node-settings',
        preload: [
          preload(getLocation, { params: { location: '@location_id' } }),
          preload(getCoterm, { params: { coterm: '@coterm_id' } }),
        ],
      },
    ],
  },
  {
    path: '/admin/operations',
    role: 'admin',
    module: 'operations',
    preload: [preloadList(listOperations), CHOSEN_NODE, CHOSEN_SERVER],
  },
  {
    path: '/admin/operations/:operation',
    role: 'admin',
    module: 'operation',
    preload: [preload(getOperation)],
  },
  {
    path: '/admin/recovery',
    role: 'admin',
    module: 'recovery',
    preload: [preload(getRecoveryReport, { directOnly: true })],
  },
  {
    path: '/admin/activity',
    role: 'admin',
    module: 'activity',
    preload: [
      preloadList(listAllActivity),
      preload(listActivityEvents),
      CHOSEN_OWNER,
      CHOSEN_SERVER,
    ],
  },
  { path: '/admin/servers', role: 'admin', module: 'servers', preload: serverList() },
  {
    path: '/admin/servers/new',
    role: 'admin',
    module: 'server-new',
    preload: NEW_SERVER,
  },
  {
    path: '/admin/servers/new/adopt',
    role: 'admin',
    module: 'server-new',
    preload: NEW_SERVER,
  },
  {
    path: SERVER,
    role: 'admin',
    module: 'server-layout',
    preload: [
      preload(getAdminServer),
      preload(listFindings, { query: { 'filter[server]': '@uuid' } }),
      preload(getNode, { params: { node: '@node_id' } }),
    ],
    children: [
      {
        index: true,
        module: 'server-overview',
        preload: [
          preload(getUser, { params: { user: '@user_id' } }),
          preload(getServerState, {
            params: { server: '@id' },
            when: { status: null, has_machine: true },
          }),
        ],
      },
      { path: 'settings', redirect: `${SERVER}/settings/general` },
      {
        path: 'settings/general',
        module: 'server-general',
        preload: [preload(listUsers, { query: { 'filter[id]': '@user_id' } })],
      },
      { path: 'settings/hardware', module: 'server-hardware' },
    ],
  },
  {
    path: '/admin/users/:user/servers',
    role: 'admin',
    module: 'user-servers',
    preload: [preload(getUser), ...serverList({ 'filter[user_id]': ':user' })],
  },
]
