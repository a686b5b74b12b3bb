import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { listEntries, one, page } from '../envelope.ts'
import {
  flag,
  integer,
  LONGEST_NAME,
  oneOf,
  optional,
  orKept,
  text,
  uuid,
  withDefault,
} from '../fields.ts'
import { timeOfDay, timeZone } from '../fields/time.ts'
import { type Limited, whyNot } from '../limitations.ts'
import { message } from '../messages.ts'
import { serverParams } from './server.ts'

export const BACKUP_MODES = ['snapshot', 'suspend', 'stop'] as const
export const BACKUP_COMPRESSIONS = ['none', 'lzo', 'gzip', 'zstd'] as const

/** The best that the server's node can do. */
export function usualCompression(node: Limited): Backup['compression_type'] {
  return (
    BACKUP_COMPRESSIONS.findLast((each) => !whyNot(node, `backup_compression.${each}`)) ?? 'none'
  )
}

const MOST_KEPT = 100

const backup = v.object({
  uuid: v.string(),
  name: v.string(),
  state: v.picklist(['running', 'succeeded', 'failed']),
  /** Fit for a customer to read. */
  failure: v.nullable(message()),
  mode: v.picklist(BACKUP_MODES),
  compression_type: v.picklist(BACKUP_COMPRESSIONS),
  is_locked: v.boolean(),
  is_scheduled: v.boolean(),
  /** Bytes, once it has succeeded. */
  size: v.nullable(v.number()),
  created_at: v.string(),
  completed_at: v.nullable(v.string()),
})
export type Backup = v.InferOutput<typeof backup>

const schedule = v.object({
  frequency: v.picklist(['daily', 'weekly']),
  /** 1 is Monday and 7 is Sunday. Null when daily. */
  weekday: v.nullable(v.number()),
  /** HH:MM, in `time_zone`. */
  time: v.string(),
  time_zone: v.string(),
  keep: v.number(),
  next_run_at: v.string(),
  /** Set while the latest run is one that was skipped. */
  skipped: v.nullable(v.object({ at: v.string(), reason: message() })),
})
export type BackupSchedule = v.InferOutput<typeof schedule>

const backupParams = v.object({ ...serverParams.entries, backup: uuid() })

export const listBackups = endpoint({
  id: 'backups.list',
  summary: "List a server's backups",
  access: 'user',
  method: 'GET',
  path: '/api/client/servers/:server/backups',
  params: serverParams,
  query: v.object(listEntries('name', 'size', 'created_at')),
  response: page(backup),
  reads: ['backup'],
})

export const getBackupSummary = endpoint({
  id: 'backups.summary',
  summary: "The slots that a server's backups use, and its schedule",
  access: 'user',
  method: 'GET',
  path: '/api/client/servers/:server/backups/summary',
  params: serverParams,
  response: one(v.object({ slots_used: v.number(), schedule: v.nullable(schedule) })),
  reads: ['backup'],
})

export const createBackup = endpoint({
  id: 'backups.create',
  summary: 'Start a backup; at most two for a server in ten minutes',
  access: 'user',
  creates: true,
  method: 'POST',
  path: '/api/client/servers/:server/backups',
  params: serverParams,
  body: v.object({
    name: text(LONGEST_NAME),
    mode: withDefault(oneOf(BACKUP_MODES), 'snapshot'),
    /** Left out, zstd or, where the server's `limitations` rule that out, the next best. */
    compression_type: orKept(oneOf(BACKUP_COMPRESSIONS)),
    is_locked: withDefault(flag(), false),
  }),
  response: one(backup),
  changes: ['backup', 'server'],
})

export const updateBackup = endpoint({
  id: 'backups.update',
  summary: 'Lock or unlock a backup',
  access: 'user',
  method: 'PATCH',
  path: '/api/client/servers/:server/backups/:backup',
  params: backupParams,
  body: v.object({ is_locked: flag() }),
  response: one(backup),
  changes: ['backup'],
})

export const deleteBackup = endpoint({
  id: 'backups.delete',
  summary: 'Delete a backup',
  access: 'user',
  method: 'DELETE',
  path: '/api/client/servers/:server/backups/:backup',
  params: backupParams,
  changes: ['backup'],
})

export const restoreBackup = endpoint({
  id: 'backups.restore',
  summary: "Replace a stopped server's disk with a backup; replies once that is queued",
  access: 'user',
  method: 'POST',
  path: '/api/client/servers/:server/backups/:backup/restore',
  params: backupParams,
  body: v.object({ start_on_completion: withDefault(flag(), false) }),
  changes: ['server'],
})

export const setBackupSchedule = endpoint({
  id: 'backups.setSchedule',
  summary: 'Back a server up daily or weekly',
  access: 'user',
  method: 'PUT',
  path: '/api/client/servers/:server/backups/schedule',
  params: serverParams,
  body: v.object({
    frequency: oneOf(['daily', 'weekly']),
    /** 1 is Monday and 7 is Sunday. A weekly schedule needs it. */
    weekday: optional(integer(1, 7)),
    time: timeOfDay(),
    time_zone: timeZone(),
    keep: integer(1, MOST_KEPT),
  }),
  response: one(schedule),
  changes: ['backup'],
})

export const deleteBackupSchedule = endpoint({
  id: 'backups.deleteSchedule',
  summary: 'Turn scheduled backups off; those already made stay',
  access: 'user',
  method: 'DELETE',
  path: '/api/client/servers/:server/backups/schedule',
  params: serverParams,
  changes: ['backup'],
})
