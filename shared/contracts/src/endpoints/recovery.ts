import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { one } from '../envelope.ts'
import { text } from '../fields.ts'
import { message } from '../messages.ts'
import { differenceSchema } from './drift.ts'
import { operationSchema } from './server.ts'

const serverLink = v.object({ id: v.string(), name: v.string() })

const recoveryFinding = v.object({
  /** Null for a VM that is no server's. */
  server: v.nullable(serverLink),
  vmid: v.number(),
  machine_name: v.nullable(v.string()),
  differences: v.array(differenceSchema),
  /** What accepting will do about it. */
  effects: v.array(message()),
})
export type RecoveryFinding = v.InferOutput<typeof recoveryFinding>

const recoveryReport = v.object({
  backup_taken_at: v.string(),
  restored_at: v.string(),
  /** False once the report was accepted, and only nodes that did not answer are still paused. */
  is_whole_panel: v.boolean(),
  /** Those that were unfinished in the backup. None of them runs. */
  dropped_operations: v.array(
    v.object({
      id: v.number(),
      kind: operationSchema.entries.kind,
      server: serverLink,
      created_at: v.string(),
    }),
  ),
  nodes: v.array(
    v.object({
      id: v.number(),
      name: v.string(),
      simulated: v.boolean(),
      /** Why it could not be read. Such a node stays paused. */
      problem: v.nullable(message()),
      in_maintenance: v.boolean(),
      findings: v.array(recoveryFinding),
    }),
  ),
  /** Names this report. It changes with what accepting would do. */
  digest: v.string(),
})
export type RecoveryReport = v.InferOutput<typeof recoveryReport>

export const getRecoveryReport = endpoint({
  id: 'admin.recovery.get',
  summary: 'How the nodes differ from a restored database, or null without a pause; asks the nodes',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/recovery',
  response: one(v.nullable(recoveryReport)),
})

export const acceptRecoveryReport = endpoint({
  id: 'admin.recovery.accept',
  summary: 'Accept the report of a restore, which ends the pause; asks the nodes again',
  access: 'admin',
  sessionOnly: true,
  method: 'POST',
  path: '/api/admin/recovery/accept',
  body: v.object({
    /** Of the report that was read. One that is out of date is refused with `report_changed`. */
    digest: text(),
  }),
  changes: ['server', 'node', 'address', 'backup', 'adoption'],
})
