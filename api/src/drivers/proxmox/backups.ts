import * as v from 'valibot'
import {
  type ArchiveRef,
  type BackupDriver,
  type BackupOptions,
  RemovalUnderWay,
} from '../backups.ts'
import { DriverError, hasFault, type MachineRef, type TaskId } from '../driver.ts'
import type { Client } from './client.ts'
import { disksOf, slotsOf } from './devices.ts'
import { currentStatus, findConfig, writableConfig } from './lookup.ts'
import { problemAt } from './privileges.ts'
import { parseProperties, volumeOf } from './property-string.ts'
import { editConfig } from './provisioning.ts'
import { says } from './refusals.ts'
import { Ignored, Upid, type Volume, Volumes } from './replies.ts'

/** How long the node holds its reply to a removal, so that most need no second look. */
const REMOVAL_PATIENCE_SECONDS = 5

/** Five for each VM, unless the storage or a wider privilege says otherwise. */
const TOO_MANY_PROTECTED = /number of protected backups per guest is limited/

/** Unlike a storage that is offline, this one has nothing that could turn up later. */
const NO_SUCH_STORAGE = /storage '[^']*' does not exist/

export function backupDriver(client: Client): BackupDriver {
  return {
    start: (machine, archive, options) => start(client, machine, archive, options),
    async find(archive) {
      const volume = await findVolume(client, archive)
      return volume && { bytes: volume.size ?? null, isProtected: volume.protected }
    },
    async protect(archive, isProtected) {
      const volume = await findVolume(client, archive)
      if (volume) await setProtection(client, archive, volume, isProtected)
    },
    remove: (archive) => remove(client, archive),
    restore: (machine, archive) => restore(client, machine, archive),
    async volumes({ vmid }) {
      const config = await findConfig(client, vmid)
      if (!config) return []
      const drives = disksOf(config).map((slot) => config[slot])
      return drives.filter((drive) => parseProperties(drive).get('backup') !== '0').map(volumeOf)
    },
    dropReplaced: (machine, volumes) => dropReplaced(client, machine, volumes),
  }
}

async function start(
  client: Client,
  machine: MachineRef,
  archive: ArchiveRef,
  { mode, compression }: BackupOptions,
): Promise<TaskId | null> {
  if (await listedVolume(client, archive)) return null
  await writableConfig(client, machine)
  const reply = v.union([Upid, v.literal('OK')])
  const task = await client.request('POST', `${client.nodePath}/vzdump`, reply, {
    vmid: machine.vmid,
    storage: archive.storage,
    mode,
    compress: compression === 'none' ? '0' : compression,
    // Or the storage's retention would prune this VMID's other archives.
    remove: false,
    'notes-template': labelOf(archive),
  })
  if (task !== 'OK') return task
  throw new DriverError(
    'wrong_machine',
    `VM ${machine.vmid} left the node before its backup began.`,
  )
}

async function remove(client: Client, archive: ArchiveRef): Promise<void> {
  const volume = await findVolume(client, archive)
  if (!volume) return
  await setProtection(client, archive, volume, false).catch((error: unknown) => {
    // Whatever became of that, the removal was never sent.
    throw hasFault(error, 'outcome_unknown') ? new DriverError('unreachable', error.message) : error
  })
  const unfinished = await client.request(
    'DELETE',
    pathOf(client, archive, volume),
    v.nullable(Upid),
    {
      delay: REMOVAL_PATIENCE_SECONDS,
    },
  )
  if (unfinished) throw new RemovalUnderWay(volume.volid)
}

async function restore(client: Client, machine: MachineRef, archive: ArchiveRef): Promise<TaskId> {
  const volume = await findVolume(client, archive)
  if (!volume || archive.marker.serverUuid !== machine.marker.serverUuid) {
    throw new DriverError(
      'refused',
      `Storage "${archive.storage}" has no such backup of this server.`,
    )
  }
  const config = await writableConfig(client, machine)
  if ((await currentStatus(client, machine.vmid)).status !== 'stopped') {
    throw new DriverError('refused', `Cannot restore VM ${machine.vmid} while it is running.`)
  }
  // Options sent along win over the archive's, so the VM is never without its marker or on old addresses.
  const kept = ['description', 'name', ...slotsOf(config, 'net'), ...slotsOf(config, 'ipconfig')]
  return client.request('POST', `${client.nodePath}/qemu`, Upid, {
    ...Object.fromEntries(kept.map((option) => [option, config[option]])),
    onboot: false,
    vmid: machine.vmid,
    archive: volume.volid,
    storage: client.connection.vmStorage,
    force: true,
  })
}

/** An archive from before a reinstall may have its disks in other slots, which leaves these "unused". */
function dropReplaced(
  client: Client,
  machine: MachineRef,
  volumes: readonly string[],
): Promise<void> {
  return editConfig(client, machine, (config) => {
    const slots = slotsOf(config, 'unused').filter((slot) =>
      volumes.includes(volumeOf(config[slot])),
    )
    return Object.fromEntries(slots.map((slot) => [slot, null]))
  })
}

async function setProtection(
  client: Client,
  archive: ArchiveRef,
  volume: Volume,
  isProtected: boolean,
): Promise<void> {
  if (volume.protected === isProtected) return
  await client
    .request('PUT', pathOf(client, archive, volume), Ignored, { protected: isProtected })
    .catch((error: unknown) => {
      if (!says(error, TOO_MANY_PROTECTED)) throw error
    })
}

/** The list leaves out what the token may not see, so null needs proof that it may. */
async function findVolume(client: Client, archive: ArchiveRef): Promise<Volume | null> {
  try {
    const volume = await listedVolume(client, archive)
    if (volume) return volume
  } catch (error) {
    if (says(error, NO_SUCH_STORAGE)) return null
    throw error
  }
  const problem =
    (await problemAt(client, `/vms/${archive.marker.vmid}`, ['VM.Backup'])) ??
    (await problemAt(client, `/storage/${archive.storage}`, ['Datastore.AllocateSpace']))
  if (problem) throw new DriverError('denied', problem)
  return null
}

/** The list also has the archives of whoever had the VMID before, and the task names no volume. */
async function listedVolume(client: Client, archive: ArchiveRef): Promise<Volume | undefined> {
  const volumes = await client.request('GET', contentPath(client, archive), Volumes, {
    content: 'backup',
    vmid: archive.marker.vmid,
  })
  return volumes.find(({ notes }) => notes?.includes(labelOf(archive)))
}

/** On one line: a backup server lists only the first line of an archive's notes. */
function labelOf({ id, marker }: ArchiveRef): string {
  return `[berth installation=${marker.installationId} server=${marker.serverUuid} backup=${id}]`
}

function contentPath(client: Client, { storage }: ArchiveRef): string {
  return `${client.nodePath}/storage/${encodeURIComponent(storage)}/content`
}

function pathOf(client: Client, archive: ArchiveRef, { volid }: Volume): string {
  return `${contentPath(client, archive)}/${encodeURIComponent(volid)}`
}
