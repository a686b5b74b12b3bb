import type { Database } from '../../database/database.ts'
import { inBinaryUnits } from '../../http/wording.ts'
import type { ServerRow } from '../servers/store.ts'
import { queueMail } from './outbox.ts'

type Subject = Pick<ServerRow, 'name' | 'user_id' | 'uuid_short'>

/** `reason` is the one that the customer sees in the panel: nothing of a node's. */
export function mailBackupFailure(
  db: Database,
  server: Subject,
  backup: { name: string; reason: string | null },
): Promise<void> {
  return queueMail(db, server.user_id, {
    subject: `A backup of ${server.name} failed`,
    paragraphs: [
      `The backup "${backup.name}" of ${server.name} could not be made.`,
      ...(backup.reason === null ? [] : [backup.reason]),
    ],
    action: { label: 'Open the backups', path: `/servers/${server.uuid_short}/backups` },
  })
}

/** The caller sees to it that this goes once a period. */
export function mailBandwidthWarning(
  db: Database,
  server: Subject,
  usage: { usedBytes: number; limitBytes: number; resetsAt: Date },
  { willSlow = true } = {},
): Promise<void> {
  const percent = Math.min(100, Math.floor((usage.usedBytes * 100) / Math.max(1, usage.limitBytes)))
  const resetDay = usage.resetsAt.toLocaleDateString('en-GB', {
    dateStyle: 'long',
    timeZone: 'UTC',
  })
  return queueMail(db, server.user_id, {
    subject: `${server.name} has used ${percent}% of its bandwidth`,
    paragraphs: [
      willSlow
        ? `${server.name} has used ${percent}% of this month's bandwidth. Past the limit it stays online, but its network is slowed until the count resets.`
        : `${server.name} has used ${percent}% of this month's bandwidth.`,
    ],
    facts: [
      { label: 'Used', value: inBinaryUnits(usage.usedBytes, 'floor'), kind: 'number' },
      { label: 'Limit', value: inBinaryUnits(usage.limitBytes, 'floor'), kind: 'number' },
      { label: 'Resets', value: `${resetDay} (UTC)`, kind: 'date' },
    ],
    action: { label: 'Open the server', path: `/servers/${server.uuid_short}` },
  })
}
