import { createHash } from 'node:crypto'
import type { RecoveryReport } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { conflict } from '../../http/refusals.ts'
import { inWords } from '../../http/wording.ts'
import { markOffline } from '../../watcher/node-health.ts'
import { type Author, record } from '../activity/store.ts'
import type { Reader } from '../drift/search.ts'
import { announce } from '../events/changes.ts'
import { isInMaintenance } from '../moves/maintenance-store.ts'
import { catchUp } from './catch-up.ts'
import { currentPause, NODE_IS_HELD, type Pause } from './hold.ts'
import { type Look, lookAtHeldNodes } from './look.ts'
import { DROPPED } from './unfinished-work.ts'

/** Carries a report out of the transaction that it rolls back. */
class Rehearsed extends Error {
  readonly report: RecoveryReport | null

  constructor(report: RecoveryReport | null) {
    super()
    this.report = report
  }
}

/** It rehearses accepting and rolls that back, so what it says will happen is what happens. */
export async function readReport(reader: Reader): Promise<RecoveryReport | null> {
  const { db } = reader
  const looks = await lookAtHeldNodes(reader)
  return db
    .transaction(async () => {
      const pause = await lockPause(db)
      throw new Rehearsed(pause && (await carryOut(db, pause, looks)))
    })
    .catch((error: unknown) => {
      if (error instanceof Rehearsed) return error.report
      throw error
    })
}

/** Ends the pause, but for the nodes that do not answer. Gives the report. */
export async function acceptReport(
  reader: Reader,
  author: Author,
  digest: string,
): Promise<RecoveryReport> {
  const { db } = reader
  const looks = await lookAtHeldNodes(reader)
  return db.transaction(async () => {
    const pause = await lockPause(db)
    if (!pause)
      throw conflict('not_paused', 'The panel is not paused, so there is nothing to accept.')
    const report = await carryOut(db, pause, looks)
    if (report.digest !== digest || (await missesANode(db, pause, looks))) {
      throw conflict('report_changed', 'The report has changed since you read it. Read it again.')
    }
    const silent = looks.filter(({ problem }) => problem !== null).map(({ node }) => node)
    await release(db, pause, silent)
    await recordAcceptance(db, author, report)
    return report
  })
}

async function lockPause(db: Database): Promise<Pause | null> {
  await db.lock('recovery')
  return currentPause(db)
}

async function carryOut(db: Database, pause: Pause, looks: Look[]): Promise<RecoveryReport> {
  const findings = await catchUp(db, pause, looks)
  const nodes: RecoveryReport['nodes'] = []
  for (const { node, problem } of looks) {
    const { id, name, simulated } = node
    const in_maintenance = await isInMaintenance(db, id)
    nodes.push({ id, name, simulated, problem, in_maintenance, findings: findings.on(id) })
  }
  const report = {
    backup_taken_at: pause.backup_taken_at.toISOString(),
    restored_at: pause.restored_at.toISOString(),
    is_whole_panel: pause.is_whole_panel,
    dropped_operations: pause.is_whole_panel ? await droppedOperations(db, pause) : [],
    nodes,
  }
  return { ...report, digest: digestOf(report) }
}

/** The words of a fault, and whether an unknown VM is running, change nothing that accepting does. */
function digestOf(report: object): string {
  const material = JSON.stringify(report, (key, value: unknown) =>
    key === 'power' || key === 'problem' ? value === null : value,
  )
  return createHash('sha256').update(material).digest('hex').slice(0, 16)
}

async function droppedOperations(
  db: Database,
  { restored_at }: Pause,
): Promise<RecoveryReport['dropped_operations']> {
  const rows = await db.query
    .selectFrom('operations')
    .innerJoin('servers', 'servers.id', 'server_id')
    .select(['operations.id', 'kind', 'operations.created_at', 'uuid', 'name'])
    .where('failure', '=', DROPPED)
    .where('finished_at', '>=', restored_at)
    .orderBy('operations.id')
    .execute()
  return rows.map(({ id, kind, created_at, uuid, name }) => ({
    id,
    kind,
    server: { id: uuid, name },
    created_at: created_at.toISOString(),
  }))
}

/** Another admin may have added one while the nodes were asked. */
async function missesANode(db: Database, pause: Pause, looks: Look[]): Promise<boolean> {
  if (!pause.is_whole_panel) return false
  const nodes = await db.query.selectFrom('nodes').select('id').execute()
  return nodes.some(({ id }) => !looks.some(({ node }) => node.id === id))
}

async function release(
  db: Database,
  { backup_taken_at, restored_at, is_whole_panel }: Pause,
  silent: Look['node'][],
): Promise<void> {
  await db.query.deleteFrom('recovery').execute()
  await db.query.deleteFrom('held_nodes').execute()
  for (const node of silent) {
    const held = { node_id: node.id, backup_taken_at, restored_at }
    await db.query.insertInto('held_nodes').values(held).execute()
    // All that works on nodes already keeps off one that is down.
    if (is_whole_panel) await markOffline(db, node, NODE_IS_HELD)
  }
}

async function recordAcceptance(
  db: Database,
  author: Author,
  report: RecoveryReport,
): Promise<void> {
  for (const { name, findings } of report.nodes) {
    for (const { server, vmid, effects } of findings) {
      const subject = server ? `the server ${server.name}` : `VM ${vmid} on ${name}`
      for (const effect of effects) {
        const summary = `Accepted for ${subject}: ${effect}`
        await record(db, author, { event: 'recovery.follow', summary })
      }
    }
  }
  const silent = report.nodes.filter(({ problem }) => problem !== null).map(({ name }) => name)
  const summary =
    silent.length === 0
      ? 'Accepted the report of the restore, which ended the pause'
      : `Accepted the report of the restore, which ended the pause except on ${inWords(silent)}`
  await record(db, author, {
    event: 'recovery.accept',
    summary,
    changed: ['node', 'address', 'adoption'],
  })
  await announce(
    db,
    { resource: 'server', forEveryone: true },
    { resource: 'backup', forEveryone: true },
  )
}
