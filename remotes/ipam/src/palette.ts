import { listAddressPools, searchAddresses } from '@berth/contracts'
import { type ActionDeclaration, reference, type SearchDeclaration } from '@berth/sdk/declaration'
import { Globe, Network, Plus } from 'lucide'

export const searches: SearchDeclaration[] = [
  {
    role: 'admin',
    label: 'addresses',
    icon: Globe,
    order: 50,
    endpoint: reference(searchAddresses),
    title: 'address',
    detail: 'address_pool_name',
    to: '/admin/ipam/addresses?q=:address',
    list: '/admin/ipam/addresses',
  },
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
