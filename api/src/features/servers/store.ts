import { plain } from '@berth/contracts'
import { BITS, parseIp } from '@berth/contracts/ip'
import {
  type Expression,
  type Selectable,
  type SelectQueryBuilder,
  type SqlBool,
  sql,
  type UpdateObject,
} from 'kysely'
import { compiledOnce } from '../../database/compiled.ts'
import { onViolation } from '../../database/constraints.ts'
import type { Database } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import type { ServerTable } from '../../database/tables/servers.ts'
import { contains } from '../../http/list.ts'
import { found, invalid } from '../../http/refusals.ts'
import { announce, serverChange } from '../events/changes.ts'
import { hasInAddress, overlaps } from '../ipam/search.ts'

export type ServerRow = Selectable<ServerTable>
export type ServerChanges = UpdateObject<Tables, 'servers'>
export type ServerQuery = SelectQueryBuilder<Tables, 'servers', ServerRow>

export const FAILED_STATUSES = ['install_failed', 'restore_failed', 'deletion_failed'] as const

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i

/** For `.catch()` on a write that names a server's owner or VMID. */
export const refuseViolations = onViolation({
  servers_owner: () => invalid('user_id', 'There is no such user.'),
  servers_vmid_taken: () => invalid('vmid', 'Another server has this VMID.'),
})

/** By its UUID, or that UUID's first 8 characters. Any other text matches none. */
export function withId(id: string): Expression<SqlBool> {
  const column = UUID.test(id) ? 'servers.uuid' : 'servers.uuid_short'
  return sql<SqlBool>`${sql.ref(column)} = ${id.toLowerCase()}`
}

export function servers(db: Database): ServerQuery {
  return db.query.selectFrom('servers').selectAll()
}

const readServer = compiledOnce((db, id: number) => servers(db).where('id', '=', id))
const holdServer = compiledOnce((db, id: number) =>
  servers(db).where('id', '=', id).forNoKeyUpdate(),
)

export async function findServer(db: Database, id: number): Promise<ServerRow | undefined> {
  return (await readServer(db, id))[0]
}

export async function serverRow(db: Database, id: number): Promise<ServerRow> {
  return found(await findServer(db, id), 'server')
}

/** Holds the server until the transaction ends. Whatever starts or advances an operation takes this first. */
export async function lockServer(db: Database, id: number): Promise<ServerRow | undefined> {
  return (await holdServer(db, id))[0]
}

export async function saveServer(db: Database, id: number, changes: ServerChanges): Promise<void> {
  await db.query.updateTable('servers').set(changes).where('id', '=', id).execute()
}

export async function removeServerRow(db: Database, server: ServerRow): Promise<void> {
  await db.query.deleteFrom('servers').where('id', '=', server.id).execute()
  await announce(db, { ...serverChange(server), removed: true })
}

/** By name, hostname, UUID or address. A whole address matches by value, with a prefix or without. */
export function matchesSearch(text: string): Expression<SqlBool> {
  const ip = parseIp(plain(text).replace(/\/\d{1,3}$/, ''))
  const byText = contains(text, 'name', 'hostname', 'uuid')
  const byAddress = ip ? overlaps({ ip, prefix: BITS[ip.family] }) : hasInAddress(text)
  if (!byAddress) return byText
  return sql<SqlBool>`id in (
    select id from servers where ${byText}
    union all select server_id from addresses where server_id is not null and ${byAddress})`
}
