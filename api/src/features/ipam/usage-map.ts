import { ADDRESS_STATES, type AddressBlock, type FamilyMap } from '@berth/contracts'
import { FAMILIES } from '@berth/contracts/ip'
import { type Expression, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { IN_STATE, ofFamily } from './address-store.ts'
import { isWithin } from './search.ts'

const MOST_BLOCKS = 256
/** Blocks end where a hexadecimal digit does, so that their names are round. */
const PREFIX_STEP = 4

export async function mapOf(
  db: Database,
  poolId: number,
  within: string | null,
): Promise<FamilyMap[]> {
  const maps = []
  for (const type of FAMILIES) {
    const entries = sql`addresses
      where pool_id = ${poolId} and ${ofFamily(type)} and ${within ? isWithin(within) : sql.lit(true)}`
    const cidr = await finestPrefix(db, entries)
    const blocks = await blocksOf(db, entries, cidr)
    if (blocks.length > 0) maps.push({ type, cidr, blocks })
  }
  return maps
}

/**
 * The longest prefix that makes few enough blocks, however the entries are scattered; null if each
 * can have its own. In order, a new block starts wherever neighbours share less than the prefix.
 */
async function finestPrefix(db: Database, entries: Expression<unknown>): Promise<number | null> {
  const { rows } = await sql<{ shared: number }>`
    select masklen(inet_merge(address, previous)) as shared
    from (select address, lag(address) over (order by address) as previous from ${entries}) as pairs
    where previous is not null
    order by shared
    offset ${MOST_BLOCKS - 1} limit 1
  `.execute(db.query)
  const [tooFine] = rows
  return tooFine ? tooFine.shared - (tooFine.shared % PREFIX_STEP) : null
}

async function blocksOf(
  db: Database,
  entries: Expression<unknown>,
  cidr: number | null,
): Promise<AddressBlock[]> {
  const key = cidr === null ? sql`span` : sql`network(set_masklen(address, ${cidr}))::inet`
  const counts = ADDRESS_STATES.map(
    (state) => sql`count(*) filter (where ${IN_STATE[state]}) as ${sql.ref(state)}`,
  )
  const { rows } = await sql<AddressBlock>`
    select case when count(*) = 1 then min(span) else key end as block, ${sql.join(counts)}
    from (select ${key} as key, * from ${entries}) as keyed
    group by key order by key
  `.execute(db.query)
  return rows
}
