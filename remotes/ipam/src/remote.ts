import {
  getAddressMap,
  getAddressPool,
  getNode,
  listAddressPools,
  listNodeAddresses,
  listNodes,
  listPoolAddresses,
  searchAddresses,
} from '@berth/contracts'
import { defineRemote, preload, preloadList, reference } from '@berth/sdk/declaration'
import { Network } from 'lucide'
import { actions, searches } from './palette.ts'

const ALL_ADDRESSES = '/admin/ipam/addresses'
const POOL_ADDRESSES = '/admin/ipam/:pool/addresses'
const NODE_ADDRESSES = '/admin/nodes/:node/addresses'

const ADDRESS_LIST = {
  sort: 'address',
  query: { include: 'server' },
}
const ATTACHED_NODES = preload(listNodes, { query: { 'filter[id]': '@node_ids', per_page: 100 } })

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
      preload: [preloadList(listAddressPools)],
      children: [
        { path: 'new', module: 'new-pool' },
        {
          path: ':pool/edit',
          module: 'edit-pool',
          preload: [preload(getAddressPool), ATTACHED_NODES],
        },
      ],
    },
    {
      path: ALL_ADDRESSES,
      role: 'admin',
      module: 'all-addresses',
      preload: [preloadList(searchAddresses, ADDRESS_LIST)],
    },
    { path: '/admin/ipam/:pool', role: 'admin', redirect: POOL_ADDRESSES },
    { path: '/admin/address-pools/:pool', role: 'admin', redirect: POOL_ADDRESSES },
    {
      path: POOL_ADDRESSES,
      role: 'admin',
      module: 'pool-addresses',
      preload: [
        preload(getAddressPool),
        preloadList(listPoolAddresses, ADDRESS_LIST),
        preload(getAddressMap, { query: { 'filter[within]': ':within?' } }),
        ATTACHED_NODES,
      ],
      children: [
        { path: 'new', module: 'new-addresses' },
        { path: 'import', module: 'import-addresses' },
        {
          path: 'edit-pool',
          module: 'edit-pool',
          preload: [preload(getAddressPool), ATTACHED_NODES],
        },
      ],
    },
    {
      path: NODE_ADDRESSES,
      role: 'admin',
      module: 'node-addresses',
      preload: [
        preload(getNode),
        preloadList(listNodeAddresses, ADDRESS_LIST),
        preload(listAddressPools, { query: { 'filter[node_id]': ':node', per_page: 1 } }),
      ],
    },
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
