import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { all } from '../envelope.ts'
import { id, optional, text } from '../fields.ts'

const block = v.object({
  /** Such as 192.0.2.16/28. A block of one entry is that entry's address, or its subnet. */
  block: v.string(),
  free: v.number(),
  assigned: v.number(),
  reserved: v.number(),
  releasing: v.number(),
})
export type AddressBlock = v.InferOutput<typeof block>

const familyMap = v.object({
  type: v.picklist(['ipv4', 'ipv6']),
  /** The blocks' prefix length, or null when each is one entry. */
  cidr: v.nullable(v.number()),
  /** In order, and only those that hold an entry. */
  blocks: v.array(block),
})
export type FamilyMap = v.InferOutput<typeof familyMap>

export const getAddressMap = endpoint({
  id: 'admin.addressPools.map',
  summary: "Count a pool's addresses by state, in at most 256 blocks for each family",
  access: 'admin',
  method: 'GET',
  path: '/api/admin/address-pools/:pool/map',
  params: v.object({ pool: id() }),
  query: v.object({ 'filter[within]': optional(text()) }),
  response: all(familyMap),
  reads: ['address'],
})
