/** Acts on a comparison, in one transaction, and only if nothing has overtaken it. */

import type { Difference } from '@berth/contracts'
import { sql } from 'kysely'
import { type Database, fromNow } from '../../database/database.ts'
import { DAY, MINUTE } from '../../durations.ts'
import { saveReadings } from '../../watcher/readings.ts'
import { announce, serverChange } from '../events/changes.ts'
import { isImporting } from '../moves/recorded.ts'
import { lockNode } from '../nodes/store.ts'
import { holdsNode } from '../recovery/hold.ts'
import { lockServer, type ServerRow } from '../servers/store.ts'
import { type Comparison, difference, serversOn } from './compare.ts'
import { aspectsFor, correct } from './correct.ts'
import { findingsAt, type Report, replaceFindings } from './findings.ts'
import { follow, isOverfull } from './follow.ts'
import { dropInspection, type Inspection, lockInspection, saveInspection } from './inspections.ts'
import type { Place } from './search.ts'

/** A look that took longer was made by a process that was frozen meanwhile. */
const LONGEST_LOOK_MS = 3 * MINUTE
const FORGET_CORRECTIONS_AFTER_MS = DAY

export interface Look {
  node: Place
  inspection: Inspection
  /** Asked last, under the locks. */
  mayAct(): Promise<boolean>
}

/** Gives whether it was still current. */
export function conclude(db: Database, look: Look, comparison: Comparison): Promise<boolean> {
  const { node, inspection } = look
  return db.transaction(async () => {
    const target = comparison.differences.find(({ moved_to }) => moved_to)?.moved_to
    for (const id of [node.id, ...(target ? [target.id] : [])].sort((a, b) => a - b)) {
      if (!(await lockNode(db, id)) || (await isPaused(db, id))) return false
    }
    const server = comparison.server && (await lockServer(db, comparison.server.id))
    if (!(await isCurrent(db, look, comparison.server, server))) return false

    const reports: Report[] = []
    for (const found of comparison.differences) {
      const left = await handle(db, server, found)
      if (left === 'followed') return true
      reports.push(...left)
    }
    if (server && (await isStillOverfull(db, inspection))) {
      reports.push(difference('overfull', node, inspection.vmid, server))
    }
    const isOpen = await replaceFindings(db, inspection, server, reports)
    const isVacant = !server && reports.length === 0 && inspection.outline === null
    if (isVacant) await dropInspection(db, inspection)
    else await remember(db, inspection, comparison, isOpen || awaitsSync(comparison, reports))
    return true
  })
}

/** After a restore it is the database that may be wrong, until an admin has accepted the report. */
async function isPaused(db: Database, nodeId: number): Promise<boolean> {
  const pause = db.query.selectNoFrom(holdsNode(sql.val(nodeId)).as('holds'))
  return (await pause.executeTakeFirstOrThrow()).holds
}

/**
 * Every write of Berth's to a VM is part of an operation. So if none has run since the look began,
 * what was seen is nobody's work in progress.
 */
async function isCurrent(
  db: Database,
  { inspection, mayAct }: Look,
  before: ServerRow | undefined,
  now: ServerRow | undefined,
): Promise<boolean> {
  const { node_id, vmid, look } = inspection
  if ((await lockInspection(db, inspection))?.look !== look) return false
  if (before?.node_id !== now?.node_id || before?.vmid !== now?.vmid) return false
  const holder = await serversOn(db, node_id).where('vmid', '=', vmid).executeTakeFirst()
  if (holder && holder.id !== now?.id) return false

  const { rows } = await sql`
    select from inspections
    where node_id = ${node_id} and vmid = ${vmid} and looked_at > ${fromNow(-LONGEST_LOOK_MS)}
      and not exists (
        select from operations
        where server_id = ${now?.id ?? null} and (finished_at is null or finished_at >= looked_at))
  `.execute(db.query)
  return rows.length > 0 && (await mayAct())
}

async function handle(
  db: Database,
  server: ServerRow | undefined,
  found: Difference,
): Promise<Report[] | 'followed'> {
  // An import marks its VMs before it records their servers.
  if (!server) return (await isImporting(db)) ? [] : [found]
  if (aspectsFor(found).length > 0) return correct(db, server, found)
  if (found.moved_to) {
    const obstacle = await follow(db, server, found.node, found.moved_to)
    return obstacle === null ? 'followed' : [{ ...found, obstacle }]
  }
  if (found.kind === 'foreign') {
    // The figures may be a stranger's.
    await saveReadings(db, [{ serverId: server.id, reading: null }], new Date())
    await announce(db, serverChange(server))
  }
  // A larger limit may have been recorded during the look.
  return found.kind === 'disk' && found.settings[0]?.wanted !== server.disk ? [] : [found]
}

async function isStillOverfull(db: Database, inspection: Inspection): Promise<boolean> {
  const was = (await findingsAt(db, inspection)).some(({ kind }) => kind === 'overfull')
  return was && (await isOverfull(db, inspection.node_id))
}

function awaitsSync({ differences }: Comparison, reports: Report[]): boolean {
  const reported = reports.map(({ kind }) => kind)
  return differences.some((found) => aspectsFor(found).length > 0 && !reported.includes(found.kind))
}

async function remember(
  db: Database,
  inspection: Inspection,
  { differences, machine, agreedBridge }: Comparison,
  needsAnotherLook: boolean,
): Promise<void> {
  const isAsItShouldBe = differences.flatMap(aspectsFor).length === 0
  const corrections = sql<Inspection['corrections']>`
    case when corrected_at > ${fromNow(-FORGET_CORRECTIONS_AFTER_MS)} then corrections else '{}' end`
  await saveInspection(db, inspection, {
    is_settled: !needsAnotherLook,
    ...(agreedBridge && { agreed_bridge: agreedBridge }),
    ...(isAsItShouldBe && { corrections }),
    ...(isAsItShouldBe && machine && { is_inherited: false }),
  })
}
