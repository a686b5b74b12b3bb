import { getAddressPool, listAddressPools } from '@berth/contracts'
import { defineRemote, reference } from '@berth/sdk/declaration'
import { Network } from 'lucide'
import { actions, searches } from './palette.ts'

const ALL_ADDRESSES = '/admin/ipam/addresses'
const POOL_ADDRESSES = '/admin/ipam/:pool/addresses'
const NODE_ADDRESSES = '/admin/nodes/:node/addresses'

export default defineRemote({
  name: 'ipam',
  sdk: '^1.0.0',
  searches,
  actions,
  routes: [
    {
      path: '/admin/ipam',
      role: 'admin',
      module: 'pools',
      preload: [reference(listAddressPools)],
      children: [
        { path: 'new', module: 'new-pool' },
        { path: ':pool/edit', module: 'edit-pool', preload: [reference(getAddressPool)] },
      ],
    },
    { path: ALL_ADDRESSES, role: 'admin', module: 'all-addresses' },
    { path: '/admin/ipam/:pool', role: 'admin', redirect: POOL_ADDRESSES },
    { path: '/admin/address-pools/:pool', role: 'admin', redirect: POOL_ADDRESSES },
    {
      path: POOL_ADDRESSES,
      role: 'admin',
      module: 'pool-addresses',
      preload: [reference(getAddressPool)],
      children: [
        { path: 'new', module: 'new-addresses' },
        { path: 'import', module: 'import-addresses' },
        { path: 'edit-pool', module: 'edit-pool' },
      ],
    },
    { path: NODE_ADDRESSES, role: 'admin', module: 'node-addresses' },
  ],
  navigation: [
    { sidebar: 'admin', label: 'ipam', to: '/admin/ipam', icon: Network, order: 60 },
    { sidebar: 'node', label: 'addresses', to: NODE_ADDRESSES, icon: Network, order: 50 },
  ],
  crumbs: [
    { path: '/admin/ipam', label: 'ipam' },
    { path: '/admin/ipam/new', label: 'newPool' },
    { path: ALL_ADDRESSES, label: 'addresses' },
    {
      path: '/admin/ipam/:pool',
      label: 'pool',
      entity: { endpoint: reference(getAddressPool), field: 'name' },
    },
    { path: '/admin/ipam/:pool/edit', label: 'editPool' },
    { path: POOL_ADDRESSES, label: 'addresses' },
    { path: `${POOL_ADDRESSES}/new`, label: 'newAddresses' },
    { path: `${POOL_ADDRESSES}/import`, label: 'import' },
    { path: `${POOL_ADDRESSES}/edit-pool`, label: 'editPool' },
    { path: NODE_ADDRESSES, label: 'addresses' },
  ],
})
