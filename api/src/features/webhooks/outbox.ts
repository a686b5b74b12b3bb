/** A webhook's deliveries wait in a line of its own, of which one at a time is being sent. */

import { randomUUID } from 'node:crypto'
import type { WebhookEventData, WebhookEventType } from '@berth/contracts'
import { type Selectable, sql } from 'kysely'
import { type Database, fromNow, NOW } from '../../database/database.ts'
import type { WebhookDeliveryTable } from '../../database/tables/webhooks.ts'
import { DAY } from '../../durations.ts'
import { announce } from '../events/changes.ts'
import { newMessageId } from './signature.ts'
import { lockWebhook, saveWebhook, type WebhookRow } from './store.ts'

const RETENTION_MS = 30 * DAY

export type DeliveryRow = Selectable<WebhookDeliveryTable>

export interface WebhookEvent<Type extends WebhookEventType> {
  type: Type
  /** The name that the log shows. */
  subject: string | null
  data: WebhookEventData<Type>
}

export interface Claim {
  webhook: WebhookRow
  delivery: DeliveryRow
}

/** The first in a webhook's line, and how long until it may be sent. */
interface Head {
  webhook_id: number
  delivery_id: number
  wait_ms: number
}

/**
 * Sends an event to the webhooks that chose it, or to `only` that one, if the current transaction
 * commits. Gives the deliveries.
 */
export async function queueEvent<Type extends WebhookEventType>(
  db: Database,
  { type, subject, data }: WebhookEvent<Type>,
  only?: number,
): Promise<{ id: number }[]> {
  const payload = JSON.stringify({ type, timestamp: new Date().toISOString(), data })
  const wantsIt =
    only === undefined ? sql`events is null or ${type} = any(events)` : sql`id = ${only}`
  // The lock skips a webhook that is being deleted, whose foreign key would fail the caller's change.
  const { rows } = await sql<{ id: number }>`
    insert into webhook_deliveries (webhook_id, message_id, event, subject, payload)
    select id, ${newMessageId()}, ${type}, ${subject}, ${payload}
    from webhooks where ${wantsIt} for key share
    returning id`.execute(db.query)
  if (rows.length > 0) await announce(db, { resource: 'webhook-delivery' })
  return rows
}

/** A test goes first, and waits for nothing but the attempt that is under way. */
export async function headsOfLines(db: Database): Promise<Head[]> {
  const { rows } = await sql<Head>`
    select webhooks.id as webhook_id, head.id as delivery_id, 1000 * extract(epoch from
      greatest(due_at, held_until, case when not is_test then quiet_until end) - now()
    )::float8 as wait_ms
    from webhooks, lateral (
      select id, is_test, due_at from webhook_deliveries
      where webhook_id = webhooks.id and webhook_deliveries.state = 'pending'
      order by is_test desc, due_at, id limit 1
    ) as head
    where is_test or webhooks.state = 'active'`.execute(db.query)
  return rows
}

/** Takes a webhook's next delivery if it is due. No process takes another until `holdMs` has passed. */
export function claimDelivery(
  db: Database,
  webhookId: number,
  holdMs: number,
): Promise<Claim | undefined> {
  return db.transaction(async () => {
    await lockWebhook(db, webhookId)
    const head = (await headsOfLines(db)).find(({ webhook_id }) => webhook_id === webhookId)
    const delivery = head && head.wait_ms <= 0 && (await lockDelivery(db, head.delivery_id))
    if (!delivery) return undefined
    const hold = { hold: randomUUID(), held_until: fromNow(holdMs) }
    return { webhook: await saveWebhook(db, webhookId, hold), delivery }
  })
}

/** Lock its webhook first. */
export function lockDelivery(db: Database, id: number): Promise<DeliveryRow | undefined> {
  return db.query
    .selectFrom('webhook_deliveries')
    .selectAll()
    .where('id', '=', id)
    .forNoKeyUpdate()
    .executeTakeFirst()
}

/** False if the claim's hold has run out and been taken over, or its webhook is gone. */
export async function releaseClaim(db: Database, { webhook }: Claim): Promise<boolean> {
  const released = await db.query
    .updateTable('webhooks')
    .set({ hold: null, held_until: null })
    .where('id', '=', webhook.id)
    .where('hold', '=', webhook.hold)
    .returning('id')
    .executeTakeFirst()
  await announce(db, { resource: 'webhook-delivery' })
  return released !== undefined
}

/** For the start of a process that knows itself to be the only one. */
export async function releaseAllClaims(db: Database): Promise<void> {
  await db.query.updateTable('webhooks').set({ hold: null, held_until: null }).execute()
}

/** Makes deliveries due now, each with its whole schedule ahead of it. Gives how many. */
export async function requeue(
  db: Database,
  webhookId: number,
  which: Pick<DeliveryRow, 'id'> | Pick<DeliveryRow, 'state'>,
): Promise<number> {
  await saveWebhook(db, webhookId, { quiet_until: null })
  const rows = await db.query
    .updateTable('webhook_deliveries')
    .set({ state: 'pending', failures: 0, due_at: NOW })
    .where((is) => is.and({ webhook_id: webhookId, ...which }))
    .returning('id')
    .execute()
  return rows.length
}

export async function pruneWebhooks(db: Database): Promise<void> {
  await db.query
    .deleteFrom('webhook_deliveries')
    .where('due_at', '<', fromNow(-RETENTION_MS))
    .execute()
  await db.query
    .updateTable('webhooks')
    .set({ sealed_old_secret: null, old_secret_expires_at: null })
    .where('old_secret_expires_at', '<', NOW)
    .execute()
}
