import { listAdminServers, listCoterms, listLocations, listNodes } from '@berth/contracts'
import { type ActionDeclaration, reference, type SearchDeclaration } from '@berth/sdk/declaration'
import { HardDrive, History, Import, MapPin, Plus, Server, SquareTerminal, Wrench } from 'lucide'

export const searches: SearchDeclaration[] = [
  {
    role: 'admin',
    label: 'allServers',
    icon: Server,
    order: 20,
    endpoint: reference(listAdminServers),
    query: { sort: 'name' },
    title: 'name',
    detail: 'hostname',
    to: '/admin/servers/:id',
    list: '/admin/servers',
  },
  {
    role: 'admin',
    label: 'nodes',
    icon: HardDrive,
    order: 40,
    endpoint: reference(listNodes),
    query: { sort: 'name' },
    title: 'name',
    detail: 'fqdn',
    to: '/admin/nodes/:id',
    list: '/admin/nodes',
  },
  {
    role: 'admin',
    label: 'locations',
    icon: MapPin,
    order: 70,
    endpoint: reference(listLocations),
    query: { sort: 'short_code' },
    title: 'short_code',
    detail: 'description',
    to: '/admin/locations/:id',
    list: '/admin/locations',
  },
  {
    role: 'admin',
    label: 'coterms',
    icon: SquareTerminal,
    order: 80,
    endpoint: reference(listCoterms),
    query: { sort: 'name' },
    title: 'name',
    detail: 'fqdn',
    to: '/admin/coterms/:id',
    list: '/admin/coterms',
  },
]

export const actions: ActionDeclaration[] = [
  { role: 'admin', label: 'newServer', icon: Plus, to: '/admin/servers/new' },
  { role: 'admin', label: 'newNode', icon: Plus, to: '/admin/nodes/new' },
  { role: 'admin', label: 'activity', icon: History, to: '/admin/activity' },
  { role: 'admin', label: 'newLocation', icon: Plus, to: '/admin/locations/new' },
  { role: 'admin', label: 'newCoterm', icon: Plus, to: '/admin/coterms/new' },
  {
    role: 'admin',
    sidebar: 'node',
    label: 'newIso',
    icon: Plus,
    to: '/admin/nodes/:node/isos/new',
  },
  {
    role: 'admin',
    sidebar: 'node',
    label: 'adopt',
    icon: Import,
    to: '/admin/nodes/:node/servers/adopt',
  },
  {
    role: 'admin',
    sidebar: 'server',
    label: 'manageServer',
    icon: Wrench,
    to: '/admin/servers/:server',
  },
]
