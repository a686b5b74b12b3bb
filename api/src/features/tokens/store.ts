import type { Page, TokenFacts, TokenQuery, TokenWish } from '@berth/contracts'
import {
  type Expression,
  type Selectable,
  type SelectQueryBuilder,
  type SqlBool,
  sql,
} from 'kysely'
import { type Database, fromNow, NOW } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import type { TokenScope } from '../../database/tables/tokens.ts'
import { alphabetical, contains, type ListCall, mapPage, paginate } from '../../http/list.ts'
import { LIMITS } from '../../limits.ts'
import { type AddressedChange, announce } from '../events/changes.ts'
import { hashOf } from '../sessions/tokens.ts'
import type { TokenParts } from './plain-text.ts'

/** Use is noted this coarsely, to spare a write on every request. */
const USE_GRAIN_MS = 60_000

const isExpired = sql<boolean>`coalesce(api_tokens.expires_at <= now(), false)`
const isUseOutdated = sql<boolean>`coalesce(last_used_at < ${fromNow(-USE_GRAIN_MS)}, true)`
export const isTokenLive = sql<boolean>`(api_tokens.revoked_at is null and not ${isExpired})`

/** Null unless the token is limited to some. */
type ChosenServers = { uuid: string; name: string }[] | null
const chosenServers = sql<ChosenServers>`case when api_tokens.scope = 'chosen_servers' then (
  select coalesce(json_agg(json_build_object('uuid', uuid, 'name', servers.name) order by servers.name), '[]')
  from api_token_servers join servers on servers.id = server_id
  where token_id = api_tokens.id) end`

type StoredToken = Selectable<Tables['api_tokens']>
type TokenRow = StoredToken & { expired: boolean; servers: ChosenServers }
type ListedRow = TokenRow & { creator_id: number; creator_name: string; creator_email: string }
export type HeldToken = TokenRow & { use_outdated: boolean }

/** Each list's contract takes the fields that it knows. */
export interface ListedToken extends TokenFacts {
  creator: { id: number; name: string; email: string }
  servers: ChosenServers
}

/** The tokens that a list shows, or a revocation may reach. */
export type TokenSet = Expression<SqlBool>

export const ADMIN_TOKENS: TokenSet = sql`api_tokens.scope = 'admin'`

export function adminTokensOf(userId: number): TokenSet {
  return sql`(${ADMIN_TOKENS} and api_tokens.user_id = ${userId})`
}

export function customerTokensOf(userId: number): TokenSet {
  return sql`(api_tokens.scope <> 'admin' and api_tokens.user_id = ${userId})`
}

export function findToken(
  db: Database,
  { id, secret }: TokenParts,
): Promise<HeldToken | undefined> {
  return db.query
    .selectFrom('api_tokens')
    .selectAll()
    .select([isExpired.as('expired'), isUseOutdated.as('use_outdated')])
    .select(chosenServers.as('servers'))
    .where('id', '=', id)
    .where('secret_hash', '=', hashOf(secret))
    .executeTakeFirst()
}

export async function isStillLive(db: Database, id: number): Promise<boolean> {
  const live = db.query.selectFrom('api_tokens').select('id').where(isTokenLive)
  return (await live.where('id', '=', id).executeTakeFirst()) !== undefined
}

export async function noteUse(db: Database, token: HeldToken): Promise<void> {
  if (!token.use_outdated) return
  const noted = await db.query
    .updateTable('api_tokens')
    .set({ last_used_at: NOW })
    .where('id', '=', token.id)
    .where(isUseOutdated)
    .returning('id')
    .executeTakeFirst()
  if (noted) await announce(db, tokenChange(token))
}

export function tokenChange({ user_id }: Pick<StoredToken, 'user_id'>): AddressedChange {
  return { resource: 'token', userId: user_id ?? undefined }
}

export interface NewToken extends TokenWish {
  user_id: number
  scope: TokenScope
  serverIds?: number[]
}

export async function insertToken(
  db: Database,
  { serverIds = [], expires_at, ...fields }: NewToken,
  secret: string,
): Promise<ListedToken> {
  const { id } = await db.query
    .insertInto('api_tokens')
    .values({
      ...fields,
      expires_at: expires_at === null ? null : new Date(expires_at),
      secret_hash: hashOf(secret),
    })
    .returning('id')
    .executeTakeFirstOrThrow()
  const chosen = serverIds.map((server_id) => ({ token_id: id, server_id }))
  if (chosen.length > 0) await db.query.insertInto('api_token_servers').values(chosen).execute()
  return present(await unrevoked(db).where('api_tokens.id', '=', id).executeTakeFirstOrThrow())
}

/** For a server that changes hands. Getting it back does not bring it back into a token. */
export async function dropFromTokens(db: Database, serverId: number): Promise<void> {
  await db.query.deleteFrom('api_token_servers').where('server_id', '=', serverId).execute()
}

/** One of the set, or without an id all. Gives those that were not revoked before. */
export function markRevoked(db: Database, among: TokenSet, id?: number): Promise<StoredToken[]> {
  let tokens = db.query.updateTable('api_tokens').set({ revoked_at: NOW }).where(among)
  if (id !== undefined) tokens = tokens.where('id', '=', id)
  return tokens.where('revoked_at', 'is', null).returningAll().execute()
}

/** A revoked token is kept only so that its refusal can say so. */
export async function forgetOldRevoked(db: Database, among: TokenSet): Promise<void> {
  const surplus = db.query
    .selectFrom('api_tokens')
    .select('id')
    .where(among)
    .where('revoked_at', 'is not', null)
    .orderBy('revoked_at', 'desc')
    .offset(LIMITS['revoked-tokens'])
  await db.query.deleteFrom('api_tokens').where('id', 'in', surplus).execute()
}

export async function countTokens(db: Database, among: TokenSet): Promise<number> {
  const counting = unrevoked(db).clearSelect().select(sql<number>`count(*)`.as('count'))
  return (await counting.where(among).executeTakeFirstOrThrow()).count
}

export async function tokensPage(
  db: Database,
  call: ListCall<TokenQuery>,
  among: TokenSet,
): Promise<Page<ListedToken>> {
  const text = call.query['filter[*]']
  let rows = unrevoked(db).where(among)
  if (text) rows = rows.where(contains(text, 'api_tokens.name', 'users.name', 'users.email'))
  const page = await paginate(db, rows, call, {
    columns: {
      name: alphabetical('api_tokens.name'),
      created_at: sql.ref('api_tokens.created_at'),
      last_used_at: sql`coalesce(last_used_at, '-infinity')`,
      expires_at: sql.ref('expires_at'),
    },
    fallback: '-created_at',
    tieBreak: 'api_tokens.id',
  })
  return mapPage(page, present)
}

function unrevoked(db: Database): SelectQueryBuilder<Tables, 'api_tokens' | 'users', ListedRow> {
  return db.query
    .selectFrom('api_tokens')
    .innerJoin('users', 'users.id', 'api_tokens.user_id')
    .selectAll('api_tokens')
    .select(['users.id as creator_id', 'users.name as creator_name'])
    .select(['users.email as creator_email', isExpired.as('expired'), chosenServers.as('servers')])
    .where('revoked_at', 'is', null)
}

function present(row: ListedRow): ListedToken {
  const { id, name, read_only, expired, servers } = row
  return {
    id,
    name,
    read_only,
    expired,
    servers,
    creator: { id: row.creator_id, name: row.creator_name, email: row.creator_email },
    created_at: row.created_at.toISOString(),
    last_used_at: row.last_used_at?.toISOString() ?? null,
    expires_at: row.expires_at?.toISOString() ?? null,
  }
}
