import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { listEntries, one, page } from '../envelope.ts'
import { choice, id, integer, optional } from '../fields.ts'
import { WEBHOOK_EVENT_TYPES, webhookAttemptSchema } from './webhooks.ts'

export const DELIVERY_STATES = ['pending', 'succeeded', 'failed'] as const
export type DeliveryState = (typeof DELIVERY_STATES)[number]

const delivery = v.object({
  id: v.number(),
  webhook_id: v.number(),
  /** The `webhook-id` header: the same for each attempt and redelivery. */
  message_id: v.string(),
  event: v.string(),
  /** The name of the server or node that it is about. */
  subject: v.nullable(v.string()),
  state: v.picklist(DELIVERY_STATES),
  attempts_count: v.number(),
  last_attempt: v.nullable(webhookAttemptSchema),
  /** Null unless it is pending, and while its webhook is paused or disabled. */
  next_attempt_at: v.nullable(v.string()),
  created_at: v.string(),
})
export type WebhookDelivery = v.InferOutput<typeof delivery>

const deliveryDetail = v.object({
  ...delivery.entries,
  /** The request's body, exactly as it is signed. */
  payload: v.string(),
  /** The last 50, newest first. */
  attempts: v.array(webhookAttemptSchema),
})
export type WebhookDeliveryDetail = v.InferOutput<typeof deliveryDetail>

const params = v.object({ webhook: id() })
const deliveryParams = v.object({
  ...params.entries,
  delivery: integer(1, Number.MAX_SAFE_INTEGER),
})

export const testWebhook = endpoint({
  id: 'admin.webhooks.test',
  summary: 'Queue a webhook.test event, which is tried once, even while paused or disabled',
  access: 'admin',
  creates: true,
  method: 'POST',
  path: '/api/admin/webhooks/:webhook/test',
  params,
  response: one(deliveryDetail),
  changes: ['webhook-delivery'],
})

export const listWebhookDeliveries = endpoint({
  id: 'admin.webhooks.deliveries.list',
  summary: "List a webhook's deliveries of the last 30 days, newest first",
  access: 'admin',
  method: 'GET',
  path: '/api/admin/webhooks/:webhook/deliveries',
  params,
  query: v.object({
    ...listEntries('created_at'),
    'filter[state]': optional(choice(DELIVERY_STATES)),
    'filter[event]': optional(choice([...WEBHOOK_EVENT_TYPES, 'webhook.test'])),
  }),
  response: page(delivery),
  reads: ['webhook-delivery'],
})

export const getWebhookDelivery = endpoint({
  id: 'admin.webhooks.deliveries.get',
  summary: 'Show a delivery, with its payload and attempts',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/webhooks/:webhook/deliveries/:delivery',
  params: deliveryParams,
  response: one(deliveryDetail),
  reads: ['webhook-delivery'],
})

export const redeliverWebhookDelivery = endpoint({
  id: 'admin.webhooks.deliveries.redeliver',
  summary: 'Send a delivery again now, whatever its state, under the same webhook-id',
  access: 'admin',
  method: 'POST',
  path: '/api/admin/webhooks/:webhook/deliveries/:delivery/redeliver',
  params: deliveryParams,
  response: one(deliveryDetail),
  changes: ['webhook-delivery'],
})

export const redeliverFailedWebhookDeliveries = endpoint({
  id: 'admin.webhooks.deliveries.redeliverFailed',
  summary: "Send all of a webhook's failed deliveries again",
  access: 'admin',
  method: 'POST',
  path: '/api/admin/webhooks/:webhook/redeliver-failed',
  params,
  response: one(v.object({ count: v.number() })),
  changes: ['webhook-delivery'],
})
