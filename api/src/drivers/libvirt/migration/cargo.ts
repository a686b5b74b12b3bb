/** The files that go with a VM, and where each will lie on the target. */

import { basename } from 'node:path/posix'
import * as v from 'valibot'
import { cdDrivesOf, disksOf, isSeed } from '../devices.ts'
import type { Domain } from '../domains.ts'
import type { Host } from '../host.ts'
import { sh } from '../sh.ts'
import { nameFor } from '../vmids.ts'
import { showInode } from './sharing.ts'

export interface Cargo {
  /** The drive's. */
  id: string
  isSeed: boolean
  from: string
  to: string
  format: string
  bytes: number
  bytesInUse: number
  hasSnapshots: boolean
  /** Whether it holds only the changes to another file. */
  isOverlay: boolean
  /** `shared`: both nodes see this very file. `another`: the target has a different one there. */
  onTarget: 'absent' | 'shared' | 'another'
}

const DiskInfo = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    'virtual-size': v.number(),
    'actual-size': v.optional(v.number(), 0),
    'backing-filename': v.optional(v.string()),
    snapshots: v.optional(v.array(v.unknown()), []),
  }),
)

/** Leaves out the drives that have no file. */
export function cargoOf(
  source: Host,
  target: Host,
  { vmid, saved }: Domain,
  folder: string,
): Promise<Cargo[]> {
  const drives = [...disksOf(saved), ...cdDrivesOf(saved).filter(isSeed)]
  const cargo = drives.map(async (drive): Promise<Cargo | null> => {
    const { id, file: from } = drive
    if (from === null) return null
    const format = drive.format ?? 'raw'
    const own = await source.readAll({
      inode: sh`stat -L -c %i ${from}`,
      info: sh`qemu-img info -U --output=json -f ${format} ${from}`,
    })
    const sameName = `${folder}/${basename(from)}`
    // An adopted VM's disks may have any name, and two of them the same.
    const isBerths = basename(from).startsWith(`${nameFor(vmid)}-`)
    const newName = isBerths ? sameName : `${folder}/${nameFor(vmid)}-${id}.${format}`
    const there = await target.readAll({
      sameName: showInode(sameName),
      newName: showInode(newName),
    })
    const isShared = there.sameName === own.inode
    const info = v.parse(DiskInfo, own.info)
    return {
      id,
      isSeed: isSeed(drive),
      from,
      to: isShared ? sameName : newName,
      format,
      bytes: info['virtual-size'],
      bytesInUse: info['actual-size'],
      hasSnapshots: info.snapshots.length > 0,
      isOverlay: info['backing-filename'] !== undefined,
      onTarget: isShared ? 'shared' : there.newName === '' ? 'absent' : 'another',
    }
  })
  return Promise.all(cargo).then((all) => all.filter((one) => one !== null))
}
