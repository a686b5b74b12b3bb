import type {
  DeliveryState,
  listWebhooks,
  Page,
  Parsed,
  Webhook,
  WebhookAttempt,
} from '@berth/contracts'
import { type RawBuilder, type SelectQueryBuilder, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import { contains, type ListCall, mapPage, paginate } from '../../http/list.ts'
import { found } from '../../http/refusals.ts'
import type { Actor } from '../sessions/actor.ts'
import { latestAttempts, presentAttempts } from './attempts.ts'
import { hasOldSecret, originOf, type WebhookRow } from './store.ts'

type Listed = WebhookRow & {
  attempts: WebhookAttempt[]
  pending_count: number
  failed_count: number
}

export async function webhooksPage(
  db: Database,
  actor: Actor,
  call: ListCall<Parsed<typeof listWebhooks, 'query'>>,
): Promise<Page<Webhook>> {
  // A token may not search for the part of an address that it is not shown.
  const url = actor.token ? sql`substring(url from '^[^/]+//[^/]+')` : sql.ref('url')
  const text = call.query['filter[*]']
  const rows = text ? listed(db).where(contains(text, url, 'description')) : listed(db)
  const page = await paginate(db, rows, call, {
    columns: { url, created_at: sql.ref('created_at') },
    fallback: '-created_at',
    tieBreak: 'id',
  })
  return mapPage(page, (row) => present(row, actor))
}

export async function showWebhook(db: Database, actor: Actor, id: number): Promise<Webhook> {
  return present(found(await listed(db).where('id', '=', id).executeTakeFirst(), 'webhook'), actor)
}

function listed(db: Database): SelectQueryBuilder<Tables, 'webhooks', Listed> {
  return db.query
    .selectFrom('webhooks')
    .selectAll()
    .select(latestAttempts('webhooks', 1).as('attempts'))
    .select([countOf('pending').as('pending_count'), countOf('failed').as('failed_count')])
}

function countOf(state: DeliveryState): RawBuilder<number> {
  return sql<number>`(
    select count(*) from webhook_deliveries
    where webhook_id = webhooks.id and state = ${sql.lit(state)})`
}

function present(row: Listed, actor: Actor): Webhook {
  const [last_attempt = null] = presentAttempts(row.attempts, actor)
  const oldSecretExpiry = hasOldSecret(row) ? row.old_secret_expires_at : null
  return {
    ...row,
    url: actor.token ? originOf(row) : row.url,
    health: row.state === 'active' ? healthAfter(last_attempt) : row.state,
    last_attempt,
    failing_since: row.failing_since?.toISOString() ?? null,
    old_secret_expires_at: oldSecretExpiry?.toISOString() ?? null,
    created_at: row.created_at.toISOString(),
  }
}

function healthAfter(attempt: WebhookAttempt | null): Webhook['health'] {
  if (attempt === null) return 'untried'
  return attempt.error === null ? 'healthy' : 'failing'
}
