import type {
  listWebhookDeliveries,
  Page,
  Parsed,
  WebhookAttempt,
  WebhookDelivery,
  WebhookDeliveryDetail,
} from '@berth/contracts'
import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { rowCount } from '../../database/row-counts.ts'
import type { Tables } from '../../database/tables/index.ts'
import { contains, filtersOnlyBy, type ListCall, mapPage, paginate } from '../../http/list.ts'
import { found } from '../../http/refusals.ts'
import type { Actor } from '../sessions/actor.ts'
import { latestAttempts, presentAttempts } from './attempts.ts'
import type { DeliveryRow } from './outbox.ts'

const ATTEMPTS_SHOWN = 50

const attemptsCount = sql<number>`(
  select count(*) from webhook_attempts where delivery_id = webhook_deliveries.id)`
const nextAttemptAt = sql<Date | null>`case
  when webhook_deliveries.state <> 'pending' then null
  when is_test then due_at
  when webhooks.state = 'active' then greatest(due_at, quiet_until) end`

type Logged = DeliveryRow & {
  attempts: WebhookAttempt[]
  attempts_count: number
  next_attempt_at: Date | null
}

export function matchesSearch(text: string): Expression<SqlBool> {
  return contains(text, 'message_id', 'subject', 'payload')
}

export async function deliveriesPage(
  db: Database,
  actor: Actor,
  webhookId: number,
  call: ListCall<Parsed<typeof listWebhookDeliveries, 'query'>>,
): Promise<Page<WebhookDelivery>> {
  const webhook = db.query.selectFrom('webhooks').select('id').where('id', '=', webhookId)
  found(await webhook.executeTakeFirst(), 'webhook')
  const { 'filter[*]': text, 'filter[state]': state, 'filter[event]': event } = call.query
  let rows = logged(db, webhookId, 1)
  if (text) rows = rows.where(matchesSearch(text))
  if (state) rows = rows.where('webhook_deliveries.state', '=', state)
  if (event) rows = rows.where('event', '=', event)
  const page = await paginate(db, rows, call, {
    columns: { created_at: sql.ref('webhook_deliveries.id') },
    fallback: '-created_at',
    tieBreak: 'webhook_deliveries.id',
    total: filtersOnlyBy(call.query) ? rowCount('deliveries', { owner: webhookId }) : null,
  })
  return mapPage(page, (row) => present(row, actor))
}

export async function showDelivery(
  db: Database,
  actor: Actor,
  webhookId: number,
  id: number,
): Promise<WebhookDeliveryDetail> {
  const row = logged(db, webhookId, ATTEMPTS_SHOWN).where('webhook_deliveries.id', '=', id)
  return present(found(await row.executeTakeFirst(), 'delivery'), actor)
}

function logged(
  db: Database,
  webhookId: number,
  attempts: number,
): SelectQueryBuilder<Tables, 'webhook_deliveries' | 'webhooks', Logged> {
  return db.query
    .selectFrom('webhook_deliveries')
    .innerJoin('webhooks', 'webhooks.id', 'webhook_deliveries.webhook_id')
    .selectAll('webhook_deliveries')
    .select(latestAttempts('webhook_deliveries', attempts).as('attempts'))
    .select([attemptsCount.as('attempts_count'), nextAttemptAt.as('next_attempt_at')])
    .where('webhook_id', '=', webhookId)
}

function present(row: Logged, actor: Actor): WebhookDeliveryDetail {
  const attempts = presentAttempts(row.attempts, actor)
  return {
    ...row,
    attempts,
    last_attempt: attempts[0] ?? null,
    next_attempt_at: row.next_attempt_at?.toISOString() ?? null,
    created_at: row.created_at.toISOString(),
  }
}
