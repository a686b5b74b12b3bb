import { type CurrentUser, socketOriginOf } from '@berth/contracts'
import type { Database } from '../../database/database.ts'

/** Where this user's pages may open sockets. A customer learns only of their own servers' coterms. */
export async function gatewayOrigins(db: Database, user: CurrentUser): Promise<string[]> {
  let inUse = db.query.selectFrom('nodes').select('coterm_id')
  if (!user.root_admin) {
    const theirNodes = db.query
      .selectFrom('servers')
      .innerJoin('users', 'users.id', 'servers.user_id')
      .select('node_id')
      .where('users.uuid', '=', user.uuid)
    inUse = inUse.where('id', 'in', theirNodes)
  }
  const rows = await db.query
    .selectFrom('coterms')
    .select(['is_tls_enabled', 'fqdn', 'port'])
    .distinct()
    .where('software', '=', 'berth')
    .where('id', 'in', inUse)
    .execute()
  return rows.map(socketOriginOf)
}
