import type { DeliveryState, WebhookEventType } from '@berth/contracts'
import type { Generated, GeneratedAlways } from 'kysely'

export interface WebhookTable {
  id: Generated<number>
  url: string
  description: string | null
  /** Null for all. */
  events: string[] | null
  sealed_secret: string
  sealed_old_secret: string | null
  old_secret_expires_at: Date | null
  /** An admin pauses it, and Berth disables it. Either way its events wait. */
  state: Generated<'active' | 'paused' | 'disabled'>
  disabled_reason: string | null
  failing_since: Date | null
  /** The receiver has asked to be left alone until then. */
  quiet_until: Date | null
  /** The lease of the one attempt that is under way. */
  hold: string | null
  held_until: Date | null
  created_at: Generated<Date>
}

export interface WebhookDeliveryTable {
  id: Generated<number>
  webhook_id: number
  message_id: string
  event: WebhookEventType
  is_test: GeneratedAlways<boolean>
  subject: string | null
  /** Text, so that every attempt sends the same bytes. */
  payload: string
  state: Generated<DeliveryState>
  /** Since it was queued or last redelivered: its place in the schedule. */
  failures: Generated<number>
  /** Of its next attempt or, unless it is pending, its last. */
  due_at: Generated<Date>
  created_at: Generated<Date>
}

export interface WebhookAttemptTable {
  id: Generated<number>
  /** Its delivery's, repeated to find a webhook's latest attempt. */
  webhook_id: number
  delivery_id: number
  started_at: Date
  duration_ms: number
  status: number | null
  error: string | null
  reply: string | null
}
