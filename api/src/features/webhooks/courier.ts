import { finishSending, repeatWhenDue, type Stoppable } from '../../repeat.ts'
import type { Services } from '../../services.ts'
import type { ChangeFeed } from '../events/change-feed.ts'
import {
  type Claim,
  claimDelivery,
  headsOfLines,
  releaseAllClaims,
  releaseClaim,
} from './outbox.ts'
import { settleAttempt } from './outcome.ts'
import { post } from './post.ts'
import { keyIn, signedHeaders } from './signature.ts'
import { hasOldSecret } from './store.ts'

/** Only a safety net: the courier is woken by each change, and knows when the next retry is due. */
const LONGEST_PAUSE_MS = 30_000
const SHUTDOWN = Symbol('shutdown')

/** Sends webhooks' deliveries. Any number of processes may. */
export async function startWebhookCourier(
  services: Services,
  feed: ChangeFeed,
): Promise<Stoppable> {
  const { db, log, timing } = services
  const underWay = new Map<AbortController, Promise<void>>()

  if (db.backend.exclusive) await releaseAllClaims(db)
  const rounds = repeatWhenDue(log, LONGEST_PAUSE_MS, async () => {
    const holdMs = timing.webhookRequest + timing.lease
    const heads = await headsOfLines(db)
    for (const { webhook_id, wait_ms } of heads) {
      const askedAt = Date.now()
      const claim = wait_ms <= 0 && (await claimDelivery(db, webhook_id, holdMs))
      // A process that froze with the claim leaves it: another may have sent this and later events.
      if (claim && Date.now() - askedAt < timing.lease) begin(claim)
    }
    return Math.min(...heads.map(({ wait_ms }) => (wait_ms > 0 ? Math.ceil(wait_ms) : holdMs)))
  })

  /** Not awaited: a receiver that hangs must not delay the others. */
  function begin(claim: Claim): void {
    const attempt = new AbortController()
    const deadline = setTimeout(() => attempt.abort(), timing.webhookRequest)
    const sending = deliver(services, claim, attempt.signal)
      .catch((err: unknown) => log.error({ err }, 'sending a webhook failed'))
      .finally(() => {
        clearTimeout(deadline)
        underWay.delete(attempt)
      })
    underWay.set(attempt, sending)
  }

  function listen(): void {
    if (feed.isClosed) return
    feed.subscribe({
      onChange({ resource }): void {
        if (resource === 'webhook-delivery') rounds.wake()
      },
      onEnd: () => queueMicrotask(listen),
    })
    // For whatever was announced while it was not listening.
    rounds.wake()
  }
  listen()

  return {
    async stop(): Promise<void> {
      await rounds.stop()
      await finishSending(Promise.all(underWay.values()), () => {
        for (const attempt of underWay.keys()) attempt.abort(SHUTDOWN)
      })
    },
  }
}

async function deliver(services: Services, claim: Claim, signal: AbortSignal): Promise<void> {
  const { db, installation, webhookReach } = services
  const { webhook, delivery } = claim
  const secrets = [webhook.sealed_secret, hasOldSecret(webhook) ? webhook.sealed_old_secret : null]
    .filter((sealed) => sealed !== null)
    .map((sealed) => installation.vault.open(sealed))
  const headers = signedHeaders(delivery.message_id, delivery.payload, secrets)

  const startedAt = new Date()
  const sent = {
    url: new URL(webhook.url),
    headers,
    body: delivery.payload,
    secrets: secrets.map(keyIn),
  }
  const answer = await post(webhookReach, sent, signal)
  // That is no failure of the receiver's, so the delivery keeps its place.
  if (answer.status === null && signal.reason === SHUTDOWN) await releaseClaim(db, claim)
  else await settleAttempt(services, claim, startedAt, answer)
}
