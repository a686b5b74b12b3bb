import { Readable } from 'node:stream'
import type { Address } from '@berth/contracts'
import Papa from 'papaparse'
import type { Database } from '../../../database/database.ts'
import { presentAddresses } from '../address-store.ts'
import { defuse } from './formulas.ts'

const HEADINGS = ['address', 'prefix', 'gateway', 'mac', 'note', 'state', 'server']
const ROWS_AT_ONCE = 5000
/** Without it, Excel reads UTF-8 as the system's own encoding. */
const BYTE_ORDER_MARK = '\uFEFF'

export function exportPool(db: Database, poolId: number): Readable {
  return Readable.from(partsOf(db, poolId), { objectMode: false })
}

/** Only ASCII, which a header can carry. */
export function fileNameFor(poolName: string): string {
  const words = poolName
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g)
  return `${[...(words ?? []), 'addresses'].join('-')}.csv`
}

async function* partsOf(db: Database, poolId: number): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + lines([HEADINGS])
  let after = '0.0.0.0/0'
  for (;;) {
    const rows = await db.query
      .selectFrom('addresses')
      .selectAll()
      .where('pool_id', '=', poolId)
      .where('address', '>', after)
      .orderBy('address')
      .limit(ROWS_AT_ONCE)
      .execute()
    const last = rows.at(-1)
    if (!last) return
    yield lines((await presentAddresses(db, rows, { withServer: true })).map(cellsOf))
    after = last.address
  }
}

function cellsOf({ address, cidr, gateway, mac_address, state, ...entry }: Address): string[] {
  const note = defuse(entry.reserved_note ?? '')
  const server = defuse((entry.server ?? entry.former_server)?.data.name ?? '')
  return [address, String(cidr), gateway, mac_address ?? '', note, state, server]
}

function lines(rows: string[][]): string {
  return `${Papa.unparse(rows)}\r\n`
}
