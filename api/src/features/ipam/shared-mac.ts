import { type RawBuilder, sql } from 'kysely'

/**
 * Whether another server has, or is still releasing, an address with the MAC of this row of
 * `addresses`. Two adapters with one MAC cut each other off.
 */
export function sharesMacWithAnother(serverId: number): RawBuilder<boolean> {
  return sql`(addresses.mac_address is not null and exists (
    select from addresses as twin
    where twin.mac_address = addresses.mac_address
      and coalesce(twin.server_id, twin.releasing_from) <> ${serverId}))`
}
