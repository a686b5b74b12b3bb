import {
  type createWebhook,
  MOST_WEBHOOKS,
  type Parsed,
  type updateWebhook,
} from '@berth/contracts'
import { type Database, fromNow } from '../../database/database.ts'
import { DAY } from '../../durations.ts'
import { conflict, found, invalid } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { requeue } from './outbox.ts'
import { unlessAborted } from './post.ts'
import { addressesFor, PrivateAddress, type Reach } from './reach.ts'
import { newSecret } from './signature.ts'
import { lockWebhook, originOf, saveWebhook, type WebhookRow } from './store.ts'

const OLD_SECRET_MS = DAY
const LOOKUP_MS = 3000

export async function addWebhook(
  { db, installation, webhookReach }: Services,
  actor: Actor,
  fields: Parsed<typeof createWebhook, 'body'>,
): Promise<{ id: number; secret: string }> {
  await refusePrivate(webhookReach, fields.url)
  return db.transaction(async () => {
    await db.lock('webhooks')
    if ((await db.query.selectFrom('webhooks').select('id').execute()).length >= MOST_WEBHOOKS) {
      throw conflict('too_many_webhooks', `There can be at most ${MOST_WEBHOOKS} webhooks.`)
    }
    const secret = newSecret()
    const { id } = await db.query
      .insertInto('webhooks')
      .values({ ...fields, sealed_secret: installation.vault.seal(secret) })
      .returning('id')
      .executeTakeFirstOrThrow()
    await recordWebhook(db, actor, 'create', `Created the webhook ${originOf(fields)}`)
    return { id, secret }
  })
}

export async function changeWebhook(
  { db, webhookReach }: Services,
  actor: Actor,
  id: number,
  changes: Parsed<typeof updateWebhook, 'body'>,
): Promise<void> {
  if (changes.url) await refusePrivate(webhookReach, changes.url)
  await withWebhook(db, id, async (before) => {
    const webhook = await saveWebhook(db, id, { ...changes, url: changes.url ?? before.url })
    if (webhook.url !== before.url) await startAfresh(db, id)
    const [from, to] = [originOf(before), originOf(webhook)]
    const summary = from === to ? `Changed the webhook ${to}` : `Moved the webhook ${from} to ${to}`
    await recordWebhook(db, actor, 'update', summary)
  })
}

export function removeWebhook(db: Database, actor: Actor, id: number): Promise<void> {
  return withWebhook(db, id, async (webhook) => {
    await db.query.deleteFrom('webhooks').where('id', '=', id).execute()
    await recordWebhook(db, actor, 'delete', `Deleted the webhook ${originOf(webhook)}`)
  })
}

export function pause(db: Database, actor: Actor, id: number): Promise<void> {
  return withWebhook(db, id, async (webhook) => {
    if (webhook.state !== 'active') return
    await saveWebhook(db, id, { state: 'paused' })
    await recordWebhook(db, actor, 'pause', `Paused the webhook ${originOf(webhook)}`)
  })
}

export function resume(db: Database, actor: Actor, id: number): Promise<void> {
  return withWebhook(db, id, async (webhook) => {
    if (webhook.state === 'active') return
    await saveWebhook(db, id, { state: 'active', disabled_reason: null })
    await startAfresh(db, id)
    await recordWebhook(db, actor, 'resume', `Resumed the webhook ${originOf(webhook)}`)
  })
}

export function rotateSecret(
  { db, installation }: Services,
  actor: Actor,
  id: number,
): Promise<string> {
  return withWebhook(db, id, async (webhook) => {
    const secret = newSecret()
    await saveWebhook(db, id, {
      sealed_secret: installation.vault.seal(secret),
      sealed_old_secret: webhook.sealed_secret,
      old_secret_expires_at: fromNow(OLD_SECRET_MS),
    })
    const summary = `Rotated the secret of the webhook ${originOf(webhook)}`
    await recordWebhook(db, actor, 'rotate', summary)
    return secret
  })
}

export function withWebhook<T>(
  db: Database,
  id: number,
  work: (webhook: WebhookRow) => Promise<T>,
): Promise<T> {
  return db.transaction(async () => work(found(await lockWebhook(db, id), 'webhook')))
}

export function recordWebhook(
  db: Database,
  actor: Actor,
  action: string,
  summary: string,
): Promise<void> {
  const event = `webhook.${action}`
  return record(db, actor, { event, summary, changed: ['webhook', 'webhook-delivery'] })
}

/** Earlier failures say nothing of the receiver any more, so what waits is sent now. */
async function startAfresh(db: Database, id: number): Promise<void> {
  await saveWebhook(db, id, { failing_since: null })
  await requeue(db, id, { state: 'pending' })
}

/** A name that cannot be resolved yet passes: each attempt checks again. */
async function refusePrivate(reach: Reach, url: string): Promise<void> {
  const checking = addressesFor(reach, new URL(url))
  await unlessAborted(checking, AbortSignal.timeout(LOOKUP_MS)).catch((error: unknown) => {
    if (error instanceof PrivateAddress) throw invalid('url', error.message)
  })
}
