/** The log repeats few texts many times, so a search finds the texts first, and then their entries. */

import { type Expression, type SqlBool, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { contains } from '../../http/list.ts'
import type { Actor } from '../sessions/actor.ts'

/** With more, the index is slower than reading the log. */
const MOST_TEXTS = 200

const hashOf = (text: unknown): Expression<unknown> => sql`hashtextextended(${text}, 0)`

/** What a search looks at, in the order of the index `activity_texts`. */
const COLUMNS = ['summary', 'event', 'actor_name', 'server_name', 'token_name']
const TEXTS = sql`array[${sql.join(COLUMNS.map((column) => hashOf(sql.ref(column))))}]`

/** Reads every entry, and finds none by the name of a token that this actor is not shown. */
export function holdsText(actor: Actor, text: string): Expression<SqlBool> {
  const tokenName = sql`case when ${actor.user.root_admin} or actor_id = ${actor.id} then token_name end`
  return contains(text, ...COLUMNS.map((column) => (column === 'token_name' ? tokenName : column)))
}

/** Null if too many texts hold it. It sees every token's name, so it is for admins alone. */
export async function hasTextLike(db: Database, text: string): Promise<Expression<SqlBool> | null> {
  const found = await db.query
    .selectFrom('row_counts')
    .select(sql<string>`${hashOf(sql.ref('label'))}::text`.as('hash'))
    .distinct()
    .where('kind', '=', 'activity_text')
    .where(contains(text, 'label'))
    .limit(MOST_TEXTS + 1)
    .execute()
  if (found.length > MOST_TEXTS) return null
  return sql<SqlBool>`${TEXTS} && ${`{${found.map(({ hash }) => hash).join()}}`}::text::bigint[]`
}
