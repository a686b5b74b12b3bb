import { HOUR, MINUTE, SECOND } from './durations.ts'

/** Every interval and deadline of the background work, in milliseconds. Tests shorten them. */
export const DEFAULT_TIMING = {
  /** One request to a node. */
  nodeRequest: 15 * SECOND,
  /** Between readings of a server that someone is looking at. */
  watch: 2 * SECOND,
  /** Between surveys of a whole cluster. Proxmox refreshes its figures no faster. */
  survey: 10 * SECOND,
  /** Between inspections of a VM that gives no hint of a change. Infinity for none at all. */
  inspect: 10 * MINUTE,
  /** Between those of a VM that has a finding, was just corrected, or gave no answer. */
  reinspect: MINUTE,
  /** Between looks for due backups, unwanted archives, silent coterms and their spent logins. */
  chores: 5 * SECOND,
  /** Between samples of a server's traffic counters. */
  meter: 5 * MINUTE,
  /** Between samples for the graphs, on a node that keeps no history. */
  sample: MINUTE,
  /** How long a node's answer serves everyone who looks at the same graphs. Pages ask as often. */
  history: MINUTE,
  /** The same for a VM's devices, and for whether a node enforces firewalls. */
  sharedAnswer: MINUTE,
  /** Between pings of a console's viewer, and between checks that their session has not expired. */
  consoleKeepalive: 15 * SECOND,
  /** Between signs of life on an event stream. Short enough that proxies keep a quiet one open. */
  streamHeartbeat: 20 * SECOND,
  /** How long a coterm keeps its login on a node, unless it says sooner that it has connected. */
  consolePass: MINUTE,
  /** How long a dead process keeps the others from its jobs and clusters. */
  lease: 10 * SECOND,
  /** How long after a check of its lease a write may leave for a node. Well under `lostRequest`. */
  fence: 3 * SECOND,
  /** How long a frozen process keeps the locks of its open transaction. */
  idleTransaction: 10 * SECOND,
  /** How long a request keeps its Idempotency-Key from a repeat of it. Longer than a node's. */
  idempotencyHold: 20 * SECOND,
  /** How long an order for a server waits behind others before it is refused. */
  orderLine: 10 * SECOND,
  /** How long a request whose reply was lost may still turn up as a task. */
  lostRequest: 5 * SECOND,
  /** Between turns of an operation whose task is followed, in case its follower has died. */
  recheck: 10 * SECOND,
  /** How long a job keeps trying while its node is unreachable. */
  nodeOutage: 5 * MINUTE,
  /** Between looks at an ISO's download. */
  downloadProgress: SECOND,
  download: 12 * HOUR,
  /** How long a scrape of the metrics waits for the database. */
  scrape: 3 * SECOND,
  /** Between looks at the outbox. */
  outbox: SECOND,
  /** One attempt to send a mail. */
  smtp: MINUTE,
  /** Before a mail's second attempt. Later pauses are longer. */
  mailRetry: 15 * SECOND,
  /** One attempt to deliver a webhook, from the look-up to the end of the reply. */
  webhookRequest: 15 * SECOND,
  /** Before a delivery's second attempt. Later pauses are longer. */
  webhookRetry: 5 * SECOND,
  /** How long a node must be down before webhooks are told. */
  nodeDown: MINUTE,
  /** Between looks at the host's build and the environment's pins. Infinity for none. */
  release: 2 * SECOND,
  /** Until a new release is announced again, for pages that were loading. The SDK counts on it. */
  releaseEcho: 10 * SECOND,
  install: HOUR,
  reinstall: HOUR,
  adopt: 5 * MINUTE,
  delete: 30 * MINUTE,
  backup: 6 * HOUR,
  restore: 6 * HOUR,
  /** Between attempts to remove an archive that is no longer wanted. */
  sweepRetry: MINUTE,
  power: 5 * MINUTE,
  edit: 15 * SECOND,
  sync: 5 * MINUTE,
  /** Between attempts to apply settings that the node refused. */
  syncRetry: 5 * MINUTE,
  snapshot: 30 * MINUTE,
  snapshot_delete: 30 * MINUTE,
  rollback: HOUR,
  migrate: 12 * HOUR,
  /** Between checks of a server that a maintenance has found no node for. */
  moveRetry: 5 * MINUTE,
  undo: 5 * MINUTE,
}

export type Timing = typeof DEFAULT_TIMING
