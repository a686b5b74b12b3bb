/** A VM has the settings that were sold and chosen last. Applying the backup's would take them back. */

import { isDeepStrictEqual } from 'node:util'
import {
  type AdoptionChange,
  type DifferingSetting,
  type FirewallRule,
  MOST_FIREWALL_RULES,
} from '@berth/contracts'
import { json } from '../../database/database.ts'
import type { FoundMachine } from '../../drivers/adoption.ts'
import { inWords } from '../../http/wording.ts'
import { reviewOf } from '../adoption/acceptance.ts'
import { readFirewall } from '../adoption/firewall.ts'
import { columnsFrom, hostnameOf } from '../adoption/read-in.ts'
import { periodOf } from '../bandwidth/accounting.ts'
import { isThrottle, portSpeedOf } from '../bandwidth/throttle.ts'
import { settingsLeftAt } from '../drift/findings.ts'
import { differingDisk } from '../drift/settings.ts'
import { SETTINGS } from '../servers/aspects/index.ts'
import { requestSync } from '../servers/aspects/stale.ts'
import { wholeMib } from '../servers/room.ts'
import { type ServerRow, saveServer, serverRow } from '../servers/store.ts'
import type { SightedCase } from './catch-up.ts'
import { hasTrueSettings } from './whereabouts.ts'

type Kind = AdoptionChange['kind']

/** What can be read from a VM: its name in the report, the changes that show it, and its columns. */
const PARTS: readonly { name: string; kinds: Kind[]; columns: (keyof ServerRow)[] }[] = [
  { name: 'CPU', kinds: ['cpu'], columns: ['cpu'] },
  { name: 'memory', kinds: ['memory'], columns: ['memory'] },
  { name: 'disk', kinds: ['disk'], columns: ['disk'] },
  { name: 'port speed', kinds: ['speed_limit'], columns: ['port_speed'] },
  {
    name: 'network adapter',
    kinds: ['bridge', 'vlan', 'mac_address'],
    columns: ['own_bridge', 'own_vlan', 'former_vlans', 'mac_address'],
  },
  { name: 'mounted ISOs', kinds: ['discs_ejected', 'discs_inserted'], columns: ['iso_ids'] },
  { name: 'boot order', kinds: ['boot_order'], columns: ['boot_order'] },
  { name: 'hostname', kinds: ['hostname'], columns: ['hostname'] },
  { name: 'name servers', kinds: ['nameservers'], columns: ['nameservers'] },
  { name: 'SSH keys', kinds: ['ssh_keys'], columns: ['ssh_keys'] },
  { name: 'firewall rules', kinds: ['rules_replaced'], columns: ['firewall'] },
]

/** Applying these takes nothing from the owner. Any other change that remains waits for an admin. */
const HARMLESS: readonly Kind[] = [
  'no_address',
  'dhcp',
  'host_keys',
  'disk',
  'speed_limit',
  'starts_with_node',
  'cd_drive',
]

/** A filter that its driver finds unchanged may still read back in other words. */
const OF_THE_FILTER: readonly Kind[] = ['rules_replaced', 'rules_dropped', 'rules_widened']
const FILTER_SETTINGS: readonly DifferingSetting['name'][] = [
  'firewall_off',
  'firewall_rules',
  'address_filter',
  'other_adapters',
]

export async function followSettings(each: SightedCase): Promise<void> {
  const { db, will } = each
  let server = await serverRow(db, each.server.id)
  if (server.operation_status === 'restore_failed') {
    await requestSync(db, server, SETTINGS)
    return will('Apply the settings that it has in the backup, as after any failed restore.')
  }
  // An adopted server has a review of its own, once its VM has been read in.
  const isUnderReview = server.awaits_acceptance && each.server.machine === 'made'
  if (!hasTrueSettings(server) || isUnderReview) return

  let changes = await changesFor(each, server)
  if (await readIn(each, server, changes)) {
    server = await serverRow(db, server.id)
    changes = await changesFor(each, server)
  }
  if (server.awaits_acceptance || changes.some((kind) => !HARMLESS.includes(kind))) {
    await saveServer(db, server.id, { awaits_acceptance: true })
    return will('Keep the VM’s settings as they are, until you review them on the server’s page.')
  }
  const left = await settingsLeftAt(db, server)
  const enforced = changes.filter((kind) => !left.includes(kind))
  tellWhatIsEnforced(each, server, enforced)
}

/** What applying the server's settings would change on its VM. */
async function changesFor({ db, sighting }: SightedCase, server: ServerRow): Promise<Kind[]> {
  const { changes } = await reviewOf(db, server, sighting.machine)
  const filterDiffers = sighting.settings.some(({ name }) => FILTER_SETTINGS.includes(name))
  return changes
    .filter(
      ({ severity, kind }) =>
        severity !== 'note' && (filterDiffers || !OF_THE_FILTER.includes(kind)),
    )
    .map(({ kind }) => kind)
}

/** Only the parts that differ, since a VM does not show all that is stored. Gives whether any did. */
async function readIn(each: SightedCase, server: ServerRow, changes: Kind[]): Promise<boolean> {
  const { db, sighting, will } = each
  const { machine } = sighting
  const size = Number(differingDisk(server, machine)[0]?.found ?? 0)
  const own = {
    cpu: machine.cores,
    memory: machine.memoryBytes,
    disk: Math.max(server.disk, wholeMib(size)),
    port_speed: portSpeedFrom(server, machine),
    hostname: hostnameOf(machine),
    firewall: json(firewallFrom(server, machine)),
  }
  const differs = (kind: Kind): boolean => {
    if (kind === 'disk') return own.disk !== server.disk
    if (kind === 'speed_limit' && own.port_speed === server.port_speed) return false
    return changes.includes(kind)
  }
  const parts = PARTS.filter(({ kinds }) => kinds.some(differs))
  if (parts.length === 0) return false

  const columns = new Set<string>(parts.flatMap((part) => part.columns))
  const found = Object.entries({ ...(await columnsFrom(db, server, machine)), ...own })
  await saveServer(db, server.id, Object.fromEntries(found.filter(([name]) => columns.has(name))))
  will(`Take its ${inWords(parts.map(({ name }) => name))} from the VM.`)
  return true
}

/** The reconciler does these, once it resumes. */
function tellWhatIsEnforced({ will }: SightedCase, server: ServerRow, changes: Kind[]): void {
  if (changes.includes('disk')) will('Grow its disk to the size that the server has.')
  if (changes.includes('starts_with_node')) will('Have it start with its node.')
  if (!changes.includes('speed_limit')) return
  if (server.throttled && server.bandwidth_period.getTime() >= periodOf(Date.now())) {
    will('Slow it to 1 MB/s, as its bandwidth is used up. Raise its limit if more was sold since.')
  } else will('Set its speed by the traffic that is on record.')
}

/** A throttled adapter does not show it, and a server without one has whatever its adapter has. */
function portSpeedFrom(server: ServerRow, { adapters: [adapter] }: FoundMachine): number | null {
  if (!adapter || server.port_speed === null || isThrottle(adapter.speedLimit)) {
    return server.port_speed
  }
  return portSpeedOf({ ...server, port_speed: null, own_speed_limit: adapter.speedLimit }) ?? 0
}

/** Comments and disabled rules are in the database alone, so those are carried over. */
function firewallFrom({ firewall }: ServerRow, { filter }: FoundMachine): ServerRow['firewall'] {
  const found = readFirewall(filter).firewall
  const withComment = (rule: FirewallRule): FirewallRule =>
    firewall.rules.find((known) => isDeepStrictEqual({ ...known, comment: '' }, rule)) ?? rule
  const disabled = firewall.rules.filter(({ enabled }) => !enabled)
  const rules = [...found.rules.map(withComment), ...disabled].slice(0, MOST_FIREWALL_RULES)
  return { ...found, rules, version: firewall.version + 1 }
}
