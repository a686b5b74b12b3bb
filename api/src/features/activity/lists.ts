import type { ActivityChoices, ActivityEntry, listActivity, Page, Parsed } from '@berth/contracts'
import { type Expression, type SqlBool, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { rowCount } from '../../database/row-counts.ts'
import { alphabetical, filtersOnlyBy, type ListCall, mapPage, paginate } from '../../http/list.ts'
import { ownedBy } from '../servers/access.ts'
import { withId } from '../servers/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { hasTextLike, holdsText } from './search.ts'

export async function activityPage(
  db: Database,
  call: ListCall<Parsed<typeof listActivity, 'query'> & { 'filter[user_id]'?: number | null }> & {
    actor: Actor
  },
  scope: 'own' | 'all',
): Promise<Page<ActivityEntry>> {
  const { actor, query } = call
  let rows = db.query
    .selectFrom('activity')
    .leftJoin('servers', (join) =>
      join.onRef('servers.id', '=', 'activity.server_id').on(isInReach(actor)),
    )
    .selectAll('activity')
    .select('servers.uuid_short')
  if (scope === 'own') rows = rows.where(concerns(actor))
  if (query['filter[user_id]']) rows = rows.where(concernsUser(query['filter[user_id]']))

  const { 'filter[*]': text, 'filter[server]': server, 'filter[event]': event } = query
  const { 'filter[since]': since, 'filter[before]': before } = query
  if (text) {
    const byIndex = scope === 'all' ? await hasTextLike(db, text) : null
    rows = rows.where(byIndex ?? holdsText(actor, text))
  }
  if (server) rows = rows.where(withId(server))
  if (event) rows = rows.where('event', '=', event)
  if (since) rows = rows.where('activity.created_at', '>=', new Date(since))
  if (before) rows = rows.where('activity.created_at', '<', new Date(before))

  const page = await paginate(db, rows, call, {
    columns: { created_at: sql.ref('activity.id') },
    fallback: '-created_at',
    tieBreak: 'activity.id',
    total:
      scope === 'all' && filtersOnlyBy(query, 'event')
        ? rowCount('activity', { label: event })
        : null,
  })
  return mapPage(page, (row) => {
    const isSelf = row.actor_id === actor.id
    const byAnotherUser = row.actor_name !== null && !isSelf
    return {
      ...row,
      actor: row.actor_name === null ? null : { name: row.actor_name, is_self: isSelf },
      token: actor.user.root_admin || isSelf ? row.token_name : null,
      server:
        row.server_name === null ? null : { name: row.server_name, uuid_short: row.uuid_short },
      ip: byAnotherUser && !actor.user.root_admin ? null : row.ip,
      created_at: row.created_at.toISOString(),
    }
  })
}

/** Read from the entries, so that no choice gives an empty list and no event needs registering. */
export async function activityChoices(db: Database, actor: Actor): Promise<ActivityChoices> {
  const own = db.query.selectFrom('activity').where(concerns(actor))
  const events = await own.select('event').distinct().orderBy('event').execute()
  const servers = await db.query
    .selectFrom('servers')
    .select(['uuid_short', 'name'])
    .where('id', '=', sql<number>`any(array${own.select('server_id').distinct()})`)
    .where(isInReach(actor))
    .orderBy(alphabetical('servers.name'))
    .execute()
  return { events: events.map(({ event }) => event), servers }
}

export async function loggedEvents(db: Database): Promise<string[]> {
  const rows = await db.query
    .selectFrom('row_counts')
    .select('label')
    .where('kind', '=', 'activity')
    .groupBy('label')
    .having(sql`sum(amount)`, '>', 0)
    .orderBy('label')
    .execute()
  return rows.map(({ label }) => label)
}

/** An entry stays with whoever owned the server at the time. A token reads none about the account. */
function concerns(actor: Actor): Expression<SqlBool> {
  if (actor.token) {
    const inReach = sql`select servers.id from servers where ${ownedBy(actor)}`
    return sql<SqlBool>`(activity.user_id = ${actor.id} and activity.server_id in (${inReach}))`
  }
  return concernsUser(actor.id)
}

function concernsUser(id: number): Expression<SqlBool> {
  return sql<SqlBool>`(activity.user_id = ${id} or activity.actor_id = ${id})`
}

/** To its former owner, a server is as good as deleted. */
function isInReach(actor: Actor): Expression<SqlBool> {
  return actor.user.root_admin ? sql`true` : ownedBy(actor)
}
