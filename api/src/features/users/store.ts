import type { CurrentUser, listUsers, Page, Parsed, User } from '@berth/contracts'
import {
  type Expression,
  type Selectable,
  type SelectQueryBuilder,
  type SqlBool,
  sql,
} from 'kysely'
import { onViolation } from '../../database/constraints.ts'
import { type Database, NOW } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import type { UserTable } from '../../database/tables/users.ts'
import { alphabetical, contains, type ListCall, mapPage, paginate } from '../../http/list.ts'
import { found, invalid } from '../../http/refusals.ts'
import { announce } from '../events/changes.ts'
import { voidOutdatedLink } from '../password-links/store.ts'

export type UserRow = Selectable<UserTable>
type CountedUser = UserRow & { servers_count: number; two_factor: boolean }

interface UserFields {
  name: string
  email: string
  root_admin: boolean
  /** Null for a user who is to choose one. */
  passwordHash: string | null
}

const SERVERS_COUNT = sql<number>`(select count(*) from servers where user_id = users.id)`

const refuseTakenEmail = onViolation({
  users_email_taken: () => invalid('email', 'Another user has this e-mail.'),
})

export function emailKey(email: string): string {
  return email.normalize('NFC').toLowerCase()
}

export function findUserByEmail(
  db: Database,
  email: string,
  { hold = false } = {},
): Promise<UserRow | undefined> {
  const user = db.query.selectFrom('users').selectAll().where('email_key', '=', emailKey(email))
  return (hold ? user.forShare() : user).executeTakeFirst()
}

export async function userRow(db: Database, id: number): Promise<UserRow> {
  const row = await db.query.selectFrom('users').selectAll().where('id', '=', id).executeTakeFirst()
  return found(row, 'user')
}

/** Until the transaction ends. Whatever changes how a user signs in takes this lock first. */
export async function lockUser(db: Database, id: number): Promise<UserRow> {
  const user = db.query.selectFrom('users').selectAll().where('id', '=', id)
  return found(await user.forNoKeyUpdate().executeTakeFirst(), 'user')
}

export async function usersById(db: Database, ids: number[]): Promise<Map<number, User>> {
  const rows = await countedUsers(db).where('id', '=', sql<number>`any(${ids})`).execute()
  return new Map(rows.map((row) => [row.id, presentUser(row)]))
}

export async function userById(db: Database, id: number): Promise<User> {
  return found((await usersById(db, [id])).get(id), 'user')
}

export function matchesSearch(text: string): Expression<SqlBool> {
  return contains(text, 'name', 'email')
}

export async function usersPage(
  db: Database,
  call: ListCall<Parsed<typeof listUsers, 'query'>>,
  { forBilling = false } = {},
): Promise<Page<User>> {
  const { query } = call
  let rows = countedUsers(db)
  if (query['filter[*]']) rows = rows.where(matchesSearch(query['filter[*]']))
  if (query['filter[id]']) rows = rows.where('id', '=', query['filter[id]'])
  if (query['filter[name]']) rows = rows.where(contains(query['filter[name]'], 'name'))
  if (query['filter[role]']) rows = rows.where('root_admin', '=', query['filter[role]'] === 'admin')
  // Never loose, because billing modules take the first match to be their customer.
  const email = query['filter[email]']
  if (email !== undefined) rows = rows.where('email_key', '=', emailKey(email ?? ''))
  if (forBilling && (email || query['filter[*]']))
    rows = rows.where('email_unconfirmed', '=', false)
  const page = await paginate(db, rows, call, {
    columns: {
      name: alphabetical('name'),
      email: sql.ref('email_key'),
      servers_count: SERVERS_COUNT,
      created_at: sql.ref('created_at'),
    },
    fallback: '-created_at',
    tieBreak: 'id',
  })
  return mapPage(page, presentUser)
}

export async function insertUser(db: Database, user: UserFields): Promise<number> {
  const { name, email, root_admin, passwordHash } = user
  const { id } = await db.query
    .insertInto('users')
    .values({ name, email, email_key: emailKey(email), root_admin, password_hash: passwordHash })
    .returning('id')
    .executeTakeFirstOrThrow()
    .catch(refuseTakenEmail)
  await announce(db, { resource: 'user' })
  return id
}

/** What is left out stays as it is. A new e-mail is not a verified one, and the caller vouches for it. */
export async function saveUser(
  db: Database,
  id: number,
  { name, email, root_admin, passwordHash }: Partial<UserFields>,
): Promise<UserRow> {
  const key = email === undefined ? undefined : emailKey(email)
  const isSameEmail = sql`email_key = coalesce(${key ?? null}, email_key)`
  const row = await db.query
    .updateTable('users')
    .set({
      name,
      email,
      email_key: key,
      email_verified_at: sql<Date>`case when ${isSameEmail} then email_verified_at end`,
      email_unconfirmed: sql<boolean>`email_unconfirmed and ${isSameEmail}`,
      email_token_hash: sql<string>`case when ${isSameEmail} then email_token_hash end`,
      root_admin,
      password_hash: passwordHash,
      updated_at: NOW,
    })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirst()
    .catch(refuseTakenEmail)
  const user = found(row, 'user')
  await voidOutdatedLink(db, user, { passwordChanged: passwordHash !== undefined })
  await announce(db, { resource: 'user', userId: id })
  return user
}

export function presentCurrentUser(row: UserRow): CurrentUser {
  const { uuid, name, email, email_unconfirmed, root_admin, locale } = row
  const [created_at, updated_at] = [row.created_at.toISOString(), row.updated_at.toISOString()]
  return { uuid, name, email, email_unconfirmed, root_admin, locale, created_at, updated_at }
}

function countedUsers(db: Database): SelectQueryBuilder<Tables, 'users', CountedUser> {
  const twoFactor = sql<boolean>`exists (
    select from authenticators where user_id = users.id and enabled_at is not null)`
  const facts = [SERVERS_COUNT.as('servers_count'), twoFactor.as('two_factor')]
  return db.query.selectFrom('users').selectAll().select(facts)
}

function presentUser(row: CountedUser): User {
  const { id, name, email, root_admin, two_factor, servers_count } = row
  return {
    id,
    name,
    email,
    root_admin,
    two_factor,
    servers_count,
    email_unconfirmed: row.email_unconfirmed,
    has_password: row.password_hash !== null,
    email_verified_at: row.email_verified_at?.toISOString() ?? null,
    created_at: row.created_at.toISOString(),
  }
}
