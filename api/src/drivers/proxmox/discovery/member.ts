import type { Finding } from '@berth/contracts'
import { type FoundMember, type FoundStorage, finding } from '../../discovery.ts'
import { DriverError } from '../../driver.ts'
import type { Client } from '../client.ts'
import { Bridges, Storages } from '../replies.ts'
import { shell, templateCommands } from './commands.ts'
import type { ClusterStatus, Guests, Host } from './replies.ts'
import { templatesOn } from './templates.ts'

const FIRST_TEMPLATE_VMID = 9000

const CONTENTS = [
  { content: 'images', holds: 'disks', lack: 'no_vm_storage' },
  { content: 'backup', holds: 'backups', lack: 'no_backup_storage' },
  { content: 'iso', holds: 'isos', lack: 'no_iso_storage' },
] as const

interface Surroundings {
  status: ClusterStatus
  guests: Guests
  /** The member's place in the cluster's list. */
  index: number
}

type Offer = Pick<FoundMember, 'storages' | 'bridges' | 'templates' | 'findings'>

/** A member that does not answer is a finding: the others can still be added. */
export async function discoverMember(
  client: Client,
  host: Host,
  around: Surroundings,
): Promise<FoundMember> {
  const listed = around.status.find(({ type, name }) => type === 'node' && name === host.node)
  const offer =
    host.status === 'online'
      ? await offerOf(client, host.node, around).catch((error: unknown) => {
          if (error instanceof DriverError) return offline([error.message])
          throw error
        })
      : offline([])
  const own = around.guests.filter(({ node, type }) => node === host.node && type === 'qemu')
  return {
    name: host.node,
    isEntry: listed?.local ?? false,
    ip: listed?.ip ?? null,
    fingerprint: host.ssl_fingerprint?.toUpperCase() ?? null,
    cores: host.maxcpu ?? 0,
    memoryBytes: host.maxmem ?? 0,
    machines: own.filter(({ template }) => !template).length,
    ...offer,
  }
}

function offline(reasons: string[]): Offer {
  return {
    storages: [],
    bridges: [],
    templates: [],
    findings: [finding('blocker', 'offline', null, reasons)],
  }
}

async function offerOf(client: Client, name: string, around: Surroundings): Promise<Offer> {
  const path = `/nodes/${encodeURIComponent(name)}`
  const [listed, networks, templates] = await Promise.all([
    client.request('GET', `${path}/storage`, Storages),
    client.request('GET', `${path}/network`, Bridges, { type: 'any_bridge' }),
    templatesOn(client, name, around.guests),
  ])
  const active = listed.filter((storage) => storage.active && storage.total)
  const storages = active.map(storageOf)
  const bridges = networks.map(({ iface }) => iface).toSorted()

  const findings = CONTENTS.filter(
    ({ holds }) => !storages.some((each) => each.holds.includes(holds)),
  ).map(({ lack, content }): Finding => finding('blocker', lack, storageCommand(content, active)))
  if (bridges.length === 0) findings.push(finding('blocker', 'no_bridge'))
  const forDisks = storages.find(({ holds }) => holds.includes('disks'))
  if (forDisks && bridges[0] && templates.every(({ obstacle }) => obstacle !== null)) {
    findings.push(
      finding(
        'warning',
        'no_template',
        templateCommands(freeVmid(around), forDisks.id, bridges[0]),
      ),
    )
  }
  return { storages, bridges, templates, findings }
}

function storageOf({
  storage,
  type,
  content,
  shared,
  total = 0,
  avail = 0,
}: Storages[number]): FoundStorage {
  const holds = CONTENTS.filter((each) => content.split(',').includes(each.content)).map(
    (each) => each.holds,
  )
  return { id: storage, type, holds, shared, totalBytes: total, freeBytes: avail }
}

/** A directory can hold anything. Setting its content replaces the list, so the old one is repeated. */
function storageCommand(content: string, storages: Storages): string {
  const directories = storages.filter(({ type }) => type === 'dir')
  const directory = directories.find(({ storage }) => storage === 'local') ?? directories[0]
  if (!directory)
    return shell`pvesm add dir ${`berth-${content}`} --path ${`/var/lib/berth-${content}`} --content ${content}`
  const kept = directory.content.split(',').filter((each) => each !== '' && each !== 'none')
  return shell`pvesm set ${directory.storage} --content ${[...kept, content].toSorted().join(',')}`
}

/** A hundred apart for each member, because their commands may be run before the next check. */
function freeVmid({ guests, index }: Surroundings): number {
  const taken = new Set(guests.map(({ vmid }) => vmid))
  let vmid = FIRST_TEMPLATE_VMID + 100 * index
  while (taken.has(vmid)) vmid++
  return vmid
}
