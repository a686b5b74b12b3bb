import { listAddressPools } from '@berth/contracts'
import { type ActionDeclaration, reference, type SearchDeclaration } from '@berth/sdk/declaration'
import { Network, Plus } from 'lucide'

export const searches: SearchDeclaration[] = [
  {
    role: 'admin',
    label: 'pools',
    icon: Network,
    order: 60,
    endpoint: reference(listAddressPools),
    query: { sort: 'name' },
    title: 'name',
    to: '/admin/ipam/:id/addresses',
    list: '/admin/ipam',
  },
]

export const actions: ActionDeclaration[] = [
  { role: 'admin', label: 'newPool', icon: Plus, to: '/admin/ipam/new' },
]
