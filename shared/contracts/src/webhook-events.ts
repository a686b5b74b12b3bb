/** What a webhook's receiver is sent. Like the endpoints, these only grow. */

import * as v from 'valibot'

const owner = v.object({ id: v.number(), name: v.string(), email: v.string() })

const server = v.object({
  /** The first 8 characters of `uuid`, as in the API. */
  id: v.string(),
  internal_id: v.number(),
  uuid: v.string(),
  uuid_short: v.string(),
  name: v.string(),
  hostname: v.string(),
  node_id: v.number(),
  vmid: v.number(),
  user: owner,
})
export type WebhookServer = v.InferOutput<typeof server>

const node = v.object({
  id: v.number(),
  name: v.string(),
  fqdn: v.string(),
  location_id: v.number(),
})

/** This month's, in bytes. */
const bandwidth = v.object({ used: v.number(), limit: v.number(), resets_at: v.string() })

const backup = v.object({
  uuid: v.string(),
  name: v.string(),
  state: v.picklist(['succeeded', 'failed']),
  failure: v.nullable(v.string()),
  /** Bytes, if it succeeded. */
  size: v.nullable(v.number()),
  is_scheduled: v.boolean(),
})

/** By type: when an event is sent, and its `data`. */
export const WEBHOOK_EVENTS = {
  'server.installed': {
    summary: 'A server was installed or reinstalled.',
    data: v.object({ server, operation: v.picklist(['install', 'reinstall']) }),
  },
  'server.failed': {
    summary: 'An install, adoption, restore or deletion failed, and the server needs attention.',
    data: v.object({
      server,
      operation: v.picklist(['install', 'reinstall', 'adopt', 'restore', 'rollback', 'delete']),
      status: v.picklist(['install_failed', 'restore_failed', 'deletion_failed']),
      /** Fit for a customer to read. */
      reason: v.string(),
    }),
  },
  'server.suspended': { summary: 'A server was suspended.', data: v.object({ server }) },
  'server.unsuspended': { summary: 'A suspension was lifted.', data: v.object({ server }) },
  'server.moved': {
    summary: 'A server has arrived on another node.',
    data: v.object({ server, from_node_id: v.number() }),
  },
  'server.deleted': {
    summary: 'A server was deleted, or forgotten with its VM kept.',
    data: v.object({ server, vm_kept: v.boolean() }),
  },
  'backup.finished': {
    summary: 'A backup succeeded or failed.',
    data: v.object({ server, backup }),
  },
  'bandwidth.near_limit': {
    summary: 'A server has used 80% of its monthly bandwidth.',
    data: v.object({ server, bandwidth }),
  },
  'bandwidth.limit_reached': {
    summary: 'A server has used all of its monthly bandwidth.',
    data: v.object({ server, bandwidth }),
  },
  'node.down': {
    summary: 'A node has stopped answering.',
    data: v.object({ node, down_since: v.string(), reason: v.string() }),
  },
  'node.up': {
    summary: 'A node that was down answers again.',
    data: v.object({ node, down_since: v.string() }),
  },
  'webhook.test': {
    summary: 'An admin asked for a test. It goes to that webhook alone.',
    data: v.object({ webhook_id: v.number() }),
  },
} as const

export type WebhookEventType = keyof typeof WEBHOOK_EVENTS

export type WebhookEventData<Type extends WebhookEventType> = v.InferOutput<
  (typeof WEBHOOK_EVENTS)[Type]['data']
>

/** A request's whole body. `timestamp` is when it happened, and stays the same over retries. */
/* @__NO_SIDE_EFFECTS__ */
export function webhookPayload(type: WebhookEventType): v.GenericSchema {
  return v.object({ type: v.literal(type), timestamp: v.string(), data: WEBHOOK_EVENTS[type].data })
}
