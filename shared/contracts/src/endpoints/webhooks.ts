import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { all, listEntries, one, page } from '../envelope.ts'
import { choice, id, optional, orKept, orNull, text } from '../fields.ts'
import { downloadLink } from '../fields/isos.ts'
import { message } from '../messages.ts'
import type { WebhookEventType } from '../webhook-events.ts'

/** Those that a webhook can choose. `webhook.test` needs no choosing. */
export const WEBHOOK_EVENT_TYPES = [
  'server.installed',
  'server.failed',
  'server.suspended',
  'server.unsuspended',
  'server.moved',
  'server.deleted',
  'backup.finished',
  'bandwidth.near_limit',
  'bandwidth.limit_reached',
  'node.down',
  'node.up',
] as const satisfies WebhookEventType[]

export const MOST_WEBHOOKS = 20

export const webhookAttemptSchema = v.object({
  id: v.number(),
  started_at: v.string(),
  duration_ms: v.number(),
  /** Null if no reply came. */
  status: v.nullable(v.number()),
  /** Null if it succeeded. */
  error: v.nullable(message()),
  /** The first 1,024 bytes of the reply's body. The receiver's own text. */
  reply: v.nullable(v.string()),
})
export type WebhookAttempt = v.InferOutput<typeof webhookAttemptSchema>

const webhook = v.object({
  id: v.number(),
  /** An API token sees only its origin, since a path or query may hold a secret. */
  url: v.string(),
  description: v.nullable(v.string()),
  /** Null for all, those of later releases included. */
  events: v.nullable(v.array(v.string())),
  /**
   * While `paused` (by an admin) or `disabled` (by Berth), events wait until it is resumed.
   * Otherwise the last attempt decides, and it is `untried` before the first.
   */
  health: v.picklist(['untried', 'healthy', 'failing', 'paused', 'disabled']),
  disabled_reason: v.nullable(message()),
  /** Since when every attempt has failed. */
  failing_since: v.nullable(v.string()),
  last_attempt: v.nullable(webhookAttemptSchema),
  pending_count: v.number(),
  failed_count: v.number(),
  /** Set while the secret from before a rotation also signs. */
  old_secret_expires_at: v.nullable(v.string()),
  created_at: v.string(),
})
export type Webhook = v.InferOutput<typeof webhook>

const webhookWithSecret = v.object({ ...webhook.entries, secret: v.string() })
export type WebhookWithSecret = v.InferOutput<typeof webhookWithSecret>

const url = v.pipe(
  downloadLink(),
  v.check(
    (address) => !/^https?:\/\/[^/]*@/.test(address),
    'Leave out the user name and password. The signature proves who is calling.',
  ),
)

const events = v.pipe(
  v.array(choice(WEBHOOK_EVENT_TYPES), 'Must be a list of event types.'),
  v.nonEmpty('Choose at least one event.'),
  v.transform((chosen) => WEBHOOK_EVENT_TYPES.filter((type) => chosen.includes(type))),
)

const params = v.object({ webhook: id() })
export const listWebhooks = endpoint({
  id: 'admin.webhooks.list',
  summary: 'List webhooks, with their health',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/webhooks',
  query: v.object(listEntries('url', 'created_at')),
  response: page(webhook),
  reads: ['webhook', 'webhook-delivery'],
})

export const listWebhookEventTypes = endpoint({
  id: 'admin.webhooks.eventTypes',
  summary: 'List the types of event that a webhook can choose',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/webhooks/event-types',
  response: all(v.object({ type: v.string(), summary: message() })),
})

export const getWebhook = endpoint({
  id: 'admin.webhooks.get',
  summary: 'Show a webhook',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/webhooks/:webhook',
  params,
  response: one(webhook),
  reads: ['webhook', 'webhook-delivery'],
})

export const createWebhook = endpoint({
  id: 'admin.webhooks.create',
  summary: 'Create a webhook; only this reply has its secret',
  access: 'admin',
  sessionOnly: true,
  creates: true,
  method: 'POST',
  path: '/api/admin/webhooks',
  body: v.object({
    url,
    description: optional(text()),
    /** Null for all. */
    events: optional(events),
  }),
  response: one(webhookWithSecret),
  changes: ['webhook'],
})

export const updateWebhook = endpoint({
  id: 'admin.webhooks.update',
  summary: "Change a webhook's address, description or events",
  access: 'admin',
  sessionOnly: true,
  method: 'PUT',
  path: '/api/admin/webhooks/:webhook',
  params,
  body: v.object({
    url: orKept(url),
    description: v.optional(orNull(text())),
    events: v.optional(orNull(events)),
  }),
  response: one(webhook),
  changes: ['webhook', 'webhook-delivery'],
})

export const deleteWebhook = endpoint({
  id: 'admin.webhooks.delete',
  summary: 'Delete a webhook, with its log and what it has not sent',
  access: 'admin',
  sessionOnly: true,
  method: 'DELETE',
  path: '/api/admin/webhooks/:webhook',
  params,
  changes: ['webhook'],
})

export const pauseWebhook = endpoint({
  id: 'admin.webhooks.pause',
  summary: 'Pause a webhook; its events wait until it is resumed',
  access: 'admin',
  sessionOnly: true,
  method: 'POST',
  path: '/api/admin/webhooks/:webhook/pause',
  params,
  response: one(webhook),
  changes: ['webhook', 'webhook-delivery'],
})

export const resumeWebhook = endpoint({
  id: 'admin.webhooks.resume',
  summary: 'Resume a paused or disabled webhook, and send what has waited',
  access: 'admin',
  sessionOnly: true,
  method: 'POST',
  path: '/api/admin/webhooks/:webhook/resume',
  params,
  response: one(webhook),
  changes: ['webhook', 'webhook-delivery'],
})

export const rotateWebhookSecret = endpoint({
  id: 'admin.webhooks.rotateSecret',
  summary: 'Give a webhook a new secret; the one that it replaces also signs for a day',
  access: 'admin',
  sessionOnly: true,
  creates: true,
  method: 'POST',
  path: '/api/admin/webhooks/:webhook/rotate-secret',
  params,
  response: one(webhookWithSecret),
  changes: ['webhook'],
})
