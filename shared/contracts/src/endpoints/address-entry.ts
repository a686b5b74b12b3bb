import * as v from 'valibot'

export const MOST_SERVER_ADDRESSES = 256

/** Apart from the address endpoints, so that pages about servers do not bundle those. */
export const addressEntrySchema = v.object({
  id: v.number(),
  address_pool_id: v.number(),
  server_id: v.nullable(v.number()),
  type: v.picklist(['ipv4', 'ipv6']),
  address: v.string(),
  cidr: v.number(),
  gateway: v.string(),
  mac_address: v.nullable(v.string()),
})
export type AddressEntry = v.InferOutput<typeof addressEntrySchema>
