/** Corrections. The reconciler never writes to a node: it marks aspects as stale, and a sync follows. */

import type { Difference, DifferingSetting } from '@berth/contracts'
import { type Database, json, NOW } from '../../database/database.ts'
import { inWords } from '../../http/wording.ts'
import { runningOperation } from '../../jobs/operations.ts'
import { record } from '../activity/store.ts'
import type { Aspect } from '../servers/aspects/aspect.ts'
import { firewallAspect } from '../servers/aspects/firewall.ts'
import { diskAspect, hardwareAspect } from '../servers/aspects/hardware.ts'
import { requestSync } from '../servers/aspects/stale.ts'
import { mustStayOff, suspendAspect } from '../servers/aspects/suspension.ts'
import { lastSyncs } from '../servers/last-sync.ts'
import { lockServer, type ServerRow } from '../servers/store.ts'
import type { Report } from './findings.ts'
import { askForInspection, type Inspection, lockInspection, saveInspection } from './inspections.ts'

/** Of one aspect, until the VM has been left alone for a day. Then somebody else wants it otherwise. */
const MOST_CORRECTIONS = 3

const GIVEN_UP = `It was corrected ${MOST_CORRECTIONS} times and changed back each time, so the panel has stopped.`
const INHERITED =
  'This may have been set on purpose, before the panel began to check its VMs. A correction would undo that.'
const BRIDGE_IN_DOUBT =
  "The VM was never seen on that bridge, so the node's own setting may be what changed. A correction could cut the server off."

/** The aspect that corrects each setting, and what the log calls it. */
const REMEDIES: Record<DifferingSetting['name'], [Aspect, string]> = {
  cpu: [hardwareAspect, 'CPU'],
  memory: [hardwareAspect, 'memory'],
  speed_limit: [hardwareAspect, 'port speed'],
  bridge: [hardwareAspect, 'network adapter'],
  vlan: [hardwareAspect, 'network adapter'],
  mac_address: [hardwareAspect, 'network adapter'],
  starts_with_node: [hardwareAspect, 'autostart'],
  firewall_off: [firewallAspect, 'firewall'],
  address_filter: [firewallAspect, 'firewall'],
  other_adapters: [firewallAspect, 'firewall'],
  firewall_rules: [firewallAspect, 'firewall'],
  disk: [diskAspect, 'disk'],
}

type Outcome = 'requested' | 'pending' | { obstacle: string }

export function aspectsFor({ kind, settings }: Pick<Difference, 'kind' | 'settings'>): Aspect[] {
  if (kind === 'started') return [suspendAspect]
  return kind === 'settings' ? [...new Set(settings.map(({ name }) => REMEDIES[name][0]))] : []
}

/** Gives what is left to report. Call it with the server and its inspection locked. */
export async function correct(
  db: Database,
  server: ServerRow,
  difference: Difference,
): Promise<Report[]> {
  if (difference.kind === 'started') {
    const outcome = await stopAgain(db, server)
    return typeof outcome === 'string' ? [] : [{ ...difference, ...outcome }]
  }

  const corrected = new Set<string>()
  const left: DifferingSetting[] = []
  let obstacle: string | undefined
  for (const aspect of aspectsFor(difference)) {
    const settings = difference.settings.filter(({ name }) => REMEDIES[name][0] === aspect)
    const outcome = await attempt(db, server, aspect, settings)
    if (outcome === 'requested') for (const { name } of settings) corrected.add(REMEDIES[name][1])
    if (typeof outcome === 'string') continue
    left.push(...settings)
    obstacle ??= outcome.obstacle
  }
  if (corrected.size > 0) {
    const summary = `Began to correct the ${inWords([...corrected])} of the server ${server.name}, after a change outside the panel`
    await record(db, null, { event: 'drift.correct', summary })
  }
  return left.length > 0 ? [{ ...difference, settings: left, obstacle }] : []
}

/** For the watcher, which sees a start sooner than an inspection would. Call it in a transaction. */
export async function stopIfSuspended(db: Database, serverId: number): Promise<void> {
  const server = await lockServer(db, serverId)
  if (!server || !mustStayOff(server)) return
  // The start may be the panel's own, from just before the suspension.
  if (await runningOperation(db, server.id)) return requestSync(db, server, [suspendAspect])
  await askForInspection(db, server)
  await stopAgain(db, server)
}

async function stopAgain(db: Database, server: ServerRow): Promise<Outcome> {
  const outcome = await attempt(db, server, suspendAspect, [])
  if (outcome === 'requested') {
    const summary = `Began to stop the suspended server ${server.name}, which was started outside the panel`
    await record(db, null, { event: 'drift.correct', summary })
  }
  return outcome
}

async function attempt(
  db: Database,
  server: ServerRow,
  aspect: Aspect,
  settings: DifferingSetting[],
): Promise<Outcome> {
  if (server.stale_aspects.includes(aspect.name)) {
    const sync = (await lastSyncs(db, [server.id])).get(server.id)
    const obstacle = sync?.state === 'failed' && (sync.detail ?? sync.failure)
    return server.sync_failed_at !== null && obstacle ? { obstacle } : 'pending'
  }
  const inspection = await lockInspection(db, server)
  if (inspection?.is_inherited && aspect !== suspendAspect) return { obstacle: INHERITED }
  const count = inspection?.corrections[aspect.name] ?? 0
  if (count >= MOST_CORRECTIONS) return { obstacle: GIVEN_UP }
  if (settings.some((setting) => isBridgeInDoubt(setting, inspection))) {
    return { obstacle: BRIDGE_IN_DOUBT }
  }

  await requestSync(db, server, [aspect])
  const corrections = json({ ...inspection?.corrections, [aspect.name]: count + 1 })
  await saveInspection(db, server, { corrections, corrected_at: NOW })
  return 'requested'
}

/** Editing a node's bridge leaves its VMs where they are. A slip there must not rewire them all. */
function isBridgeInDoubt({ name, wanted }: DifferingSetting, inspection?: Inspection): boolean {
  return name === 'bridge' && String(wanted) !== inspection?.agreed_bridge
}
