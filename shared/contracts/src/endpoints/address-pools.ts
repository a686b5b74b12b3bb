import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { listEntries, one, page } from '../envelope.ts'
import { flag, id, ids, integer, optional, orKept, orNull, text, withDefault } from '../fields.ts'

const addressPool = v.object({
  id: v.number(),
  name: v.string(),
  vlan: v.nullable(v.number()),
  node_ids: v.array(v.number()),
  nodes_count: v.number(),
  addresses_count: v.number(),
  /** All that are not free. */
  addresses_used_count: v.number(),
})
export type AddressPool = v.InferOutput<typeof addressPool>

const params = v.object({ pool: id() })

const body = v.object({
  name: text(),
  vlan: v.optional(orNull(integer(1, 4094))),
  node_ids: orKept(ids(1000)),
})

export const listAddressPools = endpoint({
  id: 'admin.addressPools.list',
  summary: 'List address pools',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/address-pools',
  query: v.object({
    ...listEntries('name', 'addresses_count'),
    'filter[name]': optional(text()),
    /** The pools that are attached to this node. */
    'filter[node_id]': optional(id()),
  }),
  response: page(addressPool),
  reads: ['address-pool', 'address'],
})

export const getAddressPool = endpoint({
  id: 'admin.addressPools.get',
  summary: 'Show an address pool',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/address-pools/:pool',
  params,
  response: one(addressPool),
  reads: ['address-pool', 'address'],
})

export const createAddressPool = endpoint({
  id: 'admin.addressPools.create',
  summary: 'Create an address pool',
  access: 'admin',
  creates: true,
  method: 'POST',
  path: '/api/admin/address-pools',
  body,
  response: one(addressPool),
  changes: ['address-pool'],
})

export const updateAddressPool = endpoint({
  id: 'admin.addressPools.update',
  summary: 'Change an address pool and the nodes that draw from it',
  access: 'admin',
  method: 'PUT',
  path: '/api/admin/address-pools/:pool',
  params,
  body: v.object({
    ...body.entries,
    /** Gives the new VLAN to the other pools of this pool's servers too. */
    move_linked_pools: withDefault(flag(), false),
  }),
  response: one(addressPool),
  changes: ['address-pool', 'address', 'server'],
})

export const deleteAddressPool = endpoint({
  id: 'admin.addressPools.delete',
  summary: 'Delete a pool that has no nodes and no assigned addresses',
  access: 'admin',
  method: 'DELETE',
  path: '/api/admin/address-pools/:pool',
  params,
  changes: ['address-pool', 'address'],
})
