import { type Database, fromNow, NOW } from '../../database/database.ts'
import { DAY } from '../../durations.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { queueMail } from '../mail/outbox.ts'
import { type Claim, type DeliveryRow, lockDelivery, releaseClaim } from './outbox.ts'
import type { Answer } from './post.ts'
import { pauseAfter, quietAfter, WHOLE_SCHEDULE_MS } from './schedule.ts'
import { lockWebhook, originOf, saveWebhook, type WebhookRow } from './store.ts'

const GONE = 410
/** Longer than a receiver that only dislikes one event goes without accepting another. */
const HOPELESS_AFTER_MS = 2 * DAY

/** Logs an attempt, and decides what becomes of its delivery and its webhook. */
export function settleAttempt(
  { db, timing }: Services,
  claim: Claim,
  startedAt: Date,
  answer: Answer,
): Promise<void> {
  const { status, error, reply } = answer
  const attempt = { started_at: startedAt, duration_ms: Date.now() - startedAt.getTime() }
  return db.transaction(async () => {
    if (!(await releaseClaim(db, claim))) return
    const webhook = await lockWebhook(db, claim.webhook.id)
    const delivery = await lockDelivery(db, claim.delivery.id)
    if (!webhook || !delivery) return
    await db.query
      .insertInto('webhook_attempts')
      .values({
        webhook_id: webhook.id,
        delivery_id: delivery.id,
        ...attempt,
        status,
        error,
        reply,
      })
      .execute()

    if (error === null) {
      await saveDelivery(db, delivery, 'succeeded')
      await saveWebhook(db, webhook.id, { failing_since: null, quiet_until: null })
    } else if (webhook.url === claim.webhook.url) {
      // Otherwise an admin has mended the address meanwhile, and the delivery is still due.
      await noteFailure(db, { webhook, delivery }, answer, timing.webhookRetry)
    }
  })
}

async function noteFailure(
  db: Database,
  { webhook, delivery }: Claim,
  answer: Answer,
  firstPauseMs: number,
): Promise<void> {
  const now = Date.now()
  const failures = delivery.failures + 1
  const pauseMs = delivery.is_test ? null : pauseAfter(failures, firstPauseMs, Math.random())
  await saveDelivery(
    db,
    { ...delivery, failures },
    pauseMs === null ? 'failed' : 'pending',
    pauseMs,
  )
  const quietMs = quietAfter(answer, firstPauseMs, now)
  await saveWebhook(db, webhook.id, {
    failing_since: webhook.failing_since ?? NOW,
    ...(quietMs > 0 && { quiet_until: fromNow(quietMs) }),
  })

  if (answer.status === GONE) {
    await disable(db, webhook, 'The receiver answered 410, which asks for no more events.')
  }
  if (delivery.is_test) return
  const givesUp = pauseMs === null
  if (givesUp) {
    const summary = `Gave up on sending ${delivery.event} to the webhook ${originOf(webhook)}`
    await record(db, null, { event: 'webhook.give_up', summary, failed: true })
  }
  // Each Retry-After holds up the whole line, so no delivery might ever get to its last attempt.
  const isPutOff = quietMs > 0 && now - delivery.created_at.getTime() > WHOLE_SCHEDULE_MS
  const failingMs = now - (webhook.failing_since?.getTime() ?? now)
  if ((givesUp || isPutOff) && failingMs > HOPELESS_AFTER_MS && answer.status !== GONE) {
    await disable(db, webhook, 'The receiver has accepted nothing for days.')
  }
}

async function saveDelivery(
  db: Database,
  { id, failures }: DeliveryRow,
  state: DeliveryRow['state'],
  pauseMs: number | null = null,
): Promise<void> {
  await db.query
    .updateTable('webhook_deliveries')
    .set({ state, failures, due_at: fromNow(pauseMs ?? 0) })
    .where('id', '=', id)
    .execute()
}

async function disable(db: Database, webhook: WebhookRow, reason: string): Promise<void> {
  if (webhook.state !== 'active') return
  await saveWebhook(db, webhook.id, { state: 'disabled', disabled_reason: reason })
  const summary = `Disabled the webhook ${originOf(webhook)}`
  await record(db, null, { event: 'webhook.disable', summary, failed: true, changed: ['webhook'] })
  const admins = await db.query
    .selectFrom('users')
    .select('id')
    .where('root_admin', '=', true)
    .execute()
  for (const { id } of admins) {
    await queueMail(db, id, {
      subject: summary,
      paragraphs: [reason, 'Its events wait for 30 days, and are sent when you resume it.'],
      action: { label: 'Open the webhooks', path: '/admin/webhooks' },
    })
  }
}
