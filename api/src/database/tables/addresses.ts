import type { Generated, GeneratedAlways } from 'kysely'

export interface AddressTable {
  id: Generated<number>
  pool_id: number
  address: string
  prefix: number
  gateway: string
  span: GeneratedAlways<string>
  mac_address: string | null
  reserved_note: string | null
  server_id: number | null
  /** The server's node, repeated so that a foreign key can require the pool to be attached to it. */
  node_id: number | null
  /** Order among the server's addresses. */
  position: number | null
  /** The server that lost it, until its node confirms a filter without it. */
  releasing_from: number | null
  /** The old value of an edited address, which is deleted once it has been released. */
  is_retired: Generated<boolean>
}
