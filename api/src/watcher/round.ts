import { sql } from 'kysely'
import type { Database } from '../database/database.ts'
import { type Driver, DriverError, hasFault, type Power, type Survey } from '../drivers/driver.ts'
import { IS_BLOCKED } from '../features/drift/blocked.ts'
import { stopIfSuspended } from '../features/drift/correct.ts'
import { announce, serverChange } from '../features/events/changes.ts'
import { followCluster } from '../features/nodes/clusters.ts'
import type { NodeRow } from '../features/nodes/store.ts'
import { isHeld } from '../features/recovery/hold.ts'
import { mustStayOff } from '../features/servers/aspects/suspension.ts'
import type { Services } from '../services.ts'
import { StallWatch } from '../processes/stall-watch.ts'
import { refreshLimitations } from './limitations.ts'
import { markOffline, reportOutage, surveyThrough } from './node-health.ts'
import { saveReadings, saveSurveyed } from './readings.ts'

const READS_AT_ONCE = 8

interface Subject {
  id: number
  uuid: string
  user_id: number
  vmid: number
  power: Power | null
  suspended_at: Date | null
  follows_old_panel: boolean
  moving_to: number | null
  watched: boolean
}

interface Round {
  survey: boolean
  signal: AbortSignal
}

/**
 * Reads the VMs that someone is looking at and, with `survey`, takes in the whole node. Gives
 * null if the node did not answer. Only the survey decides that: one stuck VM is not an outage.
 */
export async function watchNode(
  services: Services,
  node: NodeRow,
  { survey, signal }: Round,
): Promise<{ survey?: Survey } | null> {
  const { db, drivers, timing } = services
  const stalls = new StallWatch()
  try {
    const driver = await drivers.forNode(node.id)
    const subjects = await subjectsOn(db, node, { watchedOnly: !survey })
    const taken = survey ? await takeSurvey(services, driver, node, subjects) : null
    const toRead = taken?.unsettled ?? subjects
    for (let start = 0; start < toRead.length; start += READS_AT_ONCE) {
      const batch = toRead.slice(start, start + READS_AT_ONCE)
      const answers = await Promise.all(batch.map((subject) => readExactly(db, driver, subject)))
      // The node may have died, and the next survey should not wait for every read to time out.
      if (!answers.includes(true)) break
    }
    return { survey: taken?.survey }
  } catch (error) {
    if (!(error instanceof DriverError)) throw error
    if (signal.aborted || stalls.hasStalledFor(timing.fence)) return null
    await markOffline(db, node, error.message)
    await reportOutage(db, node, timing.nodeDown)
    return null
  } finally {
    stalls.stop()
  }
}

/** It lags, so it never changes a power state, and leaves such servers unsettled. */
async function takeSurvey(
  services: Services,
  driver: Driver,
  node: NodeRow,
  subjects: Subject[],
): Promise<{ survey: Survey; unsettled: Subject[] }> {
  const { db } = services
  const askedAt = new Date()
  const survey = await surveyThrough(db, driver, node)
  await followCluster(
    services,
    driver,
    node,
    survey.hosts.map(({ name }) => name),
  )
  await rememberVmids(db, node, survey)
  await refreshLimitations(services, driver, node)
  const listed = new Map(survey.machines.map(({ vmid, reading }) => [vmid, reading]))
  const isSettled = ({ vmid, power, watched }: Subject): boolean =>
    !watched && (listed.get(vmid)?.power ?? null) === power

  const readings = subjects
    .filter(isSettled)
    .map(({ id, vmid }) => ({ serverId: id, reading: listed.get(vmid) ?? null }))
  await saveSurveyed(db, readings, askedAt)
  return { survey, unsettled: subjects.filter((subject) => !isSettled(subject)) }
}

/** False if the VM gave no answer; its last reading then stands. */
async function readExactly(db: Database, driver: Driver, subject: Subject): Promise<boolean> {
  const askedAt = new Date()
  const reading = await driver.read(subject.vmid).catch((error: unknown) => {
    if (!(error instanceof DriverError)) throw error
    return hasFault(error, 'missing', 'wrong_machine') ? null : undefined
  })
  if (reading === undefined) return false
  const powerChanged = (reading?.power ?? null) !== subject.power
  // As it leaves, its node shows it paused, stopped or gone.
  if (powerChanged && subject.moving_to !== null) return true
  const hasEscaped = powerChanged && reading?.power === 'running' && mustStayOff(subject)
  await db.transaction(async () => {
    // Such as when its node came back, and started it before the suspension could be applied.
    if (hasEscaped && !(await isHeld(db))) await stopIfSuspended(db, subject.id)
    await saveReadings(db, [{ serverId: subject.id, reading }], askedAt)
    await announce(db, serverChange(subject, powerChanged ? 'server' : 'server-state'))
  })
  return true
}

function subjectsOn(
  db: Database,
  node: NodeRow,
  { watchedOnly }: { watchedOnly: boolean },
): Promise<Subject[]> {
  const watched = sql<boolean>`watched_until > now()`
  // The limit keeps it a look-up by key. A plain join would read every node's readings.
  const reading = sql<{ power: Power | null }>`(
    select power, watched_until from server_readings where server_id = servers.id limit 1)`
  return db.query
    .selectFrom('servers')
    .crossJoinLateral(reading.as('reading'))
    .select(['id', 'uuid', 'user_id', 'vmid', 'power', 'suspended_at', 'follows_old_panel'])
    .select(['moving_to', watched.as('watched')])
    .where('node_id', '=', node.id)
    .where('machine', '=', 'made')
    .where('operation_status', 'is distinct from', 'installing')
    .where((is) => is.not(IS_BLOCKED))
    .$if(watchedOnly, (rows) => rows.where(watched))
    .execute()
}

async function rememberVmids(db: Database, node: NodeRow, survey: Survey): Promise<void> {
  const vmids = survey.machines.map(({ vmid }) => vmid).sort((a, b) => a - b)
  await db.query
    .updateTable('clusters')
    .set({ seen_vmids: vmids })
    .where('id', '=', db.query.selectFrom('nodes').select('cluster_id').where('id', '=', node.id))
    .where('seen_vmids', '<>', sql<number[]>`${vmids}::int[]`)
    .execute()
}
