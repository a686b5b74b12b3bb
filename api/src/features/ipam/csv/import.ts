import type { ImportedRow, ImportPreview, RowProblem } from '@berth/contracts'
import { formatIp } from '@berth/contracts/ip'
import { type RawBuilder, sql } from 'kysely'
import { type Database, json } from '../../../database/database.ts'
import { invalidFields } from '../../../http/refusals.ts'
import { counted } from '../../../http/wording.ts'
import { type Author, record } from '../../activity/store.ts'
import type { Added } from '../add-addresses.ts'
import { endOf, spelledOut } from '../entry.ts'
import { insertEntries } from '../insert.ts'
import { alsoIn, neighboursOf } from '../overlap.ts'
import { lockAddresses, poolName } from '../pool-store.ts'
import { type AddressFile, type FileEntry, readAddressFile, type Upload } from './read-file.ts'

const SHOWN_ENTRIES = 100
const SHOWN_PROBLEMS = 1000

interface Plan {
  fresh: FileEntry[]
  known: number
  problems: RowProblem[]
}

/** An entry that is already there, in this pool or in one that shares a node with it. */
interface Clash {
  row: number
  address: string
  pool: string
  /** Null for this pool. */
  node: string | null
  differs: 'address' | 'prefix' | 'gateway' | 'MAC' | 'note' | null
}

export async function previewImport(
  db: Database,
  poolId: number,
  upload: Upload,
): Promise<ImportPreview> {
  await poolName(db, poolId)
  const file = readAddressFile(upload)
  const { fresh, known, problems } = await planFor(db, poolId, file)
  return {
    new_count: fresh.length,
    reserved_count: fresh.filter(({ note }) => note !== null).length,
    known_count: known,
    problems_count: problems.length,
    entries: fresh.slice(0, SHOWN_ENTRIES).map(present),
    problems: problems.slice(0, SHOWN_PROBLEMS),
    ignored_rows: file.ignoredRows,
    ignored_columns: file.ignoredColumns,
  }
}

export function importFile(
  db: Database,
  author: Author,
  poolId: number,
  upload: Upload,
): Promise<Added> {
  const file = readAddressFile(upload)
  return db.transaction(async () => {
    await lockAddresses(db)
    const name = await poolName(db, poolId)
    const { fresh, known, problems } = await planFor(db, poolId, file)
    if (problems.length > 0) {
      const shown = problems.slice(0, SHOWN_PROBLEMS)
      throw invalidFields(
        Object.fromEntries(shown.map(({ row, problem }) => [`row ${row}`, [problem]])),
      )
    }
    await insertEntries(db, poolId, sql`select * from ${asTable(fresh)}`)
    const summary = `Imported ${counted(fresh.length, 'address', 'addresses')} into ${name}`
    await record(db, author, { event: 'address.import', summary, changed: ['address'] })
    return { created: fresh.length, skipped: known }
  })
}

async function planFor(db: Database, poolId: number, file: AddressFile): Promise<Plan> {
  const clashes = await clashesWith(db, poolId, file.entries)
  const taken = new Set(clashes.map(({ row }) => row))
  const refused = clashes.filter(({ node, differs }) => node !== null || differs !== null)
  const problems = refused.map((clash) => ({ row: clash.row, problem: explain(clash) }))
  return {
    fresh: file.entries.filter(({ row }) => !taken.has(row)),
    known: clashes.length - refused.length,
    problems: [...file.problems, ...problems].toSorted((a, b) => a.row - b.row),
  }
}

async function clashesWith(db: Database, poolId: number, entries: FileEntry[]): Promise<Clash[]> {
  const { rows } = await sql<Clash>`
    with pools as materialized (
      select ${poolId}::int as id, '' as name, null as node union all (${neighboursOf(poolId)})
    )
    select distinct on (file.row) file.row, nearest.span as address, pools.name as pool, pools.node,
      case when nearest.address <> file.address then 'address'
        when nearest.prefix <> file.cidr then 'prefix'
        when nearest.gateway <> file.gateway then 'gateway'
        when nearest.mac_address is distinct from coalesce(file.mac, nearest.mac_address) then 'MAC'
        when nearest.reserved_note is distinct from coalesce(file.note, nearest.reserved_note) then 'note'
      end as differs
    from ${asTable(entries)}
    cross join pools
    -- A pool's entries are disjoint: if any overlaps the row, the last that starts by its end does.
    -- Comparing the pair keeps the planner from walking the index of all pools for each row.
    cross join lateral (
      select * from addresses where (pool_id, address) <= (pools.id, file.last)
      order by pool_id desc, address desc limit 1
    ) as nearest
    where nearest.pool_id = pools.id
      and (nearest.address >= file.address or nearest.span >> file.address)
    order by file.row
  `.execute(db.query)
  return rows
}

function explain({ address, pool, node, differs }: Clash): string {
  if (node !== null) return alsoIn({ address, pool, node })
  if (differs === 'address') return `It overlaps ${address}, which the pool already has.`
  return `The pool already has ${address}, but not with this ${differs}. An import never changes an entry.`
}

function asTable(entries: FileEntry[]): RawBuilder<unknown> {
  const rows = entries.map((entry) => ({
    ...entry,
    ip: undefined,
    address: spelledOut(entry.ip),
    last: spelledOut(endOf(entry)),
    gateway: spelledOut(entry.gateway),
  }))
  return sql`jsonb_to_recordset(${json(rows)})
    as file ("row" int, address inet, last inet, cidr int, gateway inet, mac macaddr, note text)`
}

function present({ row, ip, cidr, gateway, mac, note }: FileEntry): ImportedRow {
  const address = formatIp(ip)
  return { row, address, cidr, gateway: formatIp(gateway), mac_address: mac, reserved_note: note }
}
