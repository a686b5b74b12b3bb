import {
  getAdminServer,
  getIso,
  getLocation,
  getNode,
  getOverview,
  getUser,
  listIsos,
  listLocations,
  listNodes,
  listTemplateGroups,
} from '@berth/contracts'
import { defineRemote, reference } from '@berth/sdk/declaration'
import { Disc3, Gauge, HardDrive, Layers, LayoutDashboard, MapPin, Server, Settings } from 'lucide'
import { actions, searches } from './palette.ts'

const NODE = '/admin/nodes/:node'
const SERVER = '/admin/servers/:server'

export default defineRemote({
  name: 'infrastructure',
  sdk: '^1.0.0',
  searches,
  actions,
  routes: [
    { path: '/admin', role: 'admin', module: 'overview', preload: [reference(getOverview)] },
    {
      path: '/admin/locations',
      role: 'admin',
      module: 'locations',
      preload: [reference(listLocations)],
      children: [
        { path: 'new', module: 'location-new' },
        { path: ':location', module: 'location-edit', preload: [reference(getLocation)] },
      ],
    },
    { path: '/admin/nodes', role: 'admin', module: 'nodes', preload: [reference(listNodes)] },
    {
      path: '/admin/nodes/new',
      role: 'admin',
      module: 'node-new',
      preload: [reference(listLocations)],
    },
    {
      path: NODE,
      role: 'admin',
      module: 'node-layout',
      preload: [reference(getNode)],
      children: [
        { index: true, module: 'node-overview' },
        { path: 'servers', module: 'node-servers' },
        {
          path: 'isos',
          module: 'node-isos',
          preload: [reference(listIsos)],
          children: [
            { path: 'new', module: 'iso-new' },
            { path: ':iso', module: 'iso-edit', preload: [reference(getIso)] },
          ],
        },
        {
          path: 'templates',
          module: 'templates',
          preload: [reference(listTemplateGroups)],
          children: [
            { path: 'new', module: 'template-group-new' },
            { path: ':group', module: 'template-group-edit' },
            { path: ':group/new', module: 'template-new' },
            { path: ':group/:template', module: 'template-edit' },
          ],
        },
        { path: 'settings', redirect: `${NODE}/settings/general` },
        { path: 'settings/general', module: 'node-settings' },
      ],
    },
    { path: '/admin/servers', role: 'admin', module: 'servers' },
    {
      path: '/admin/servers/new',
      role: 'admin',
      module: 'server-new',
      preload: [reference(listNodes)],
    },
    {
      path: SERVER,
      role: 'admin',
      module: 'server-layout',
      preload: [reference(getAdminServer)],
      children: [
        { index: true, module: 'server-overview' },
        { path: 'settings', redirect: `${SERVER}/settings/general` },
        { path: 'settings/general', module: 'server-general' },
        { path: 'settings/hardware', module: 'server-hardware' },
      ],
    },
    {
      path: '/admin/users/:user/servers',
      role: 'admin',
      module: 'user-servers',
      preload: [reference(getUser)],
    },
  ],
  navigation: [
    { sidebar: 'admin', order: 10, label: 'dashboard', to: '/admin', icon: LayoutDashboard },
    { sidebar: 'admin', order: 20, label: 'locations', to: '/admin/locations', icon: MapPin },
    { sidebar: 'admin', order: 30, label: 'nodes', to: '/admin/nodes', icon: HardDrive },
    { sidebar: 'admin', order: 40, label: 'servers', to: '/admin/servers', icon: Server },
    { sidebar: 'node', order: 10, label: 'overview', to: NODE, icon: Gauge },
    { sidebar: 'node', order: 20, label: 'servers', to: `${NODE}/servers`, icon: Server },
    { sidebar: 'node', order: 30, label: 'isos', to: `${NODE}/isos`, icon: Disc3 },
    { sidebar: 'node', order: 40, label: 'templates', to: `${NODE}/templates`, icon: Layers },
    {
      sidebar: 'node',
      order: 60,
      label: 'settings',
      to: `${NODE}/settings`,
      icon: Settings,
      children: [{ label: 'general', to: `${NODE}/settings/general` }],
    },
  ],
  crumbs: [
    { path: '/admin', label: 'admin' },
    { path: '/admin/locations', label: 'locations' },
    { path: '/admin/locations/new', label: 'newLocation' },
    {
      path: '/admin/locations/:location',
      label: 'location',
      entity: { endpoint: reference(getLocation), field: 'short_code' },
    },
    { path: '/admin/nodes', label: 'nodes' },
    { path: '/admin/nodes/new', label: 'newNode' },
    { path: NODE, label: 'node', entity: { endpoint: reference(getNode), field: 'name' } },
    { path: `${NODE}/servers`, label: 'servers' },
    { path: `${NODE}/isos`, label: 'isos' },
    { path: `${NODE}/isos/new`, label: 'newIso' },
    {
      path: `${NODE}/isos/:iso`,
      label: 'iso',
      entity: { endpoint: reference(getIso), field: 'name' },
    },
    { path: `${NODE}/templates`, label: 'templates' },
    { path: `${NODE}/templates/new`, label: 'newGroup' },
    { path: `${NODE}/templates/:group`, label: 'group' },
    { path: `${NODE}/templates/:group/new`, label: 'newTemplate' },
    { path: `${NODE}/templates/:group/:template`, label: 'template' },
    { path: `${NODE}/settings`, label: 'settings' },
    { path: `${NODE}/settings/general`, label: 'general' },
    { path: '/admin/servers', label: 'servers' },
    { path: '/admin/servers/new', label: 'newServer' },
    {
      path: SERVER,
      label: 'server',
      entity: { endpoint: reference(getAdminServer), field: 'name' },
    },
    { path: `${SERVER}/settings`, label: 'settings' },
    { path: `${SERVER}/settings/general`, label: 'general' },
    { path: `${SERVER}/settings/hardware`, label: 'hardware' },
    { path: '/admin/users/:user/servers', label: 'servers' },
  ],
})
