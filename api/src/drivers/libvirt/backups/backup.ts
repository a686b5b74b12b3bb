import { dirname } from 'node:path/posix'
import type { ArchiveRef, BackupOptions } from '../../backups.ts'
import { DriverError, type MachineRef, type TaskId } from '../../driver.ts'
import { type Drive, disksOf, ownDisksOf } from '../devices.ts'
import { type Domain, requireUnchanged, isShutOff, writableDomain } from '../domains.ts'
import { RAISE_GUARDS } from '../firewall/guards.ts'
import { thaw, whileFrozen } from '../freeze.ts'
import type { Host } from '../host.ts'
import { NO_LZO } from '../limitations.ts'
import { shutDown } from '../power.ts'
import { fail } from '../refusals.ts'
import { readSeed } from '../seed/index.ts'
import { lines, print, type Script, sh } from '../sh.ts'
import { uninterrupted, writing } from '../steps.ts'
import { startTask } from '../tasks.ts'
import { valueAt } from '../xml.ts'
import { archiveAt, archiveFolder, DEFINITION, GUEST, imageIn, unfinished } from './archives.ts'
import { beginExport, type ExportedDisk, endExport, exported } from './export.ts'
import { newFileFor } from './new-files.ts'

const COMPRESSIONS = {
  none: null,
  gzip: sh`-c -o compression_type=zlib`,
  zstd: sh`-c -o compression_type=zstd`,
}

export async function backUp(
  host: Host,
  machine: MachineRef,
  archive: ArchiveRef,
  { mode, compression }: BackupOptions,
): Promise<TaskId | null> {
  const folder = await archiveFolder(host, archive)
  if (await archiveAt(host, folder)) return null
  const domain = await writableDomain(host, machine)
  const { vmid, uuid } = domain
  const disks = ownDisksOf(domain.saved)
  if (disks.length === 0) throw new DriverError('refused', `VM ${vmid} has no disk to back up.`)
  if (compression === 'lzo') throw new DriverError('refused', NO_LZO.reason)
  const seed = await readSeed(host, domain)
  const open = await openDisks(host, domain, mode)
  const part = unfinished(folder)

  const copy = (disk: Drive): Script => {
    const isOpen = open.some(({ id }) => id === disk.id)
    const source = isOpen ? exported(domain, disk) : atRest(disk)
    const image = imageIn(part, disk)
    const convert = sh`qemu-img convert -O qcow2 ${COMPRESSIONS[compression]} ${source} ${image}`
    return sh`
      echo Copying the disk ${disk.id}
      (${writing(image, convert)}) || ${isOpen ? blameShutdown(domain) : sh`exit`}`
  }
  // The shell's own printf would not say that the disk is full.
  const keep = (name: string, text: string): Script =>
    writing(`${part}/${name}`, sh`${print(text)} | cat >${`${part}/${name}`}`)

  return startTask(host, {
    kind: 'backup',
    subject: vmid,
    title: `Backing up ${domain.name} to ${folder}`,
    locks: vmid,
    prepare: requireUnchanged(domain),
    // A task that was killed outright has left its folder and its export.
    run: sh`
      rm -rf ${part}
      ${endExport(domain)}
      mkdir -p ${part}
      ${keep(DEFINITION, domain.savedText)}
      ${seed && keep(GUEST, JSON.stringify(seed.settings))}
      ${open.length > 0 && inMode(domain, mode, beginExport(domain, open))}
      ${lines(disks.map(copy))}
      ${endExport(domain)}
      trap '' TERM
      mv -T ${part} ${folder}
      sync ${dirname(folder)}`,
    undo: sh`
      [ ! -e "$task/halted" ] || virsh -q resume ${uuid} 2>/dev/null || virsh -q start ${uuid}
      ${thaw(domain)}
      rm -rf ${part}
      ${endExport(domain)}`,
  })
}

/** The guest is held up only while the export begins. One that is paused already stays so. */
function inMode(domain: Domain, mode: BackupOptions['mode'], begin: Script): Script {
  const { uuid, power } = domain
  const halted = (halt: Script): Script => sh`
    : >"$task/halted"
    ${halt}
    virsh -q resume ${uuid}
    rm "$task/halted"`
  const after = (command: Script): Script => uninterrupted(lines([command, begin]))

  if (mode === 'snapshot' || power === 'paused') return whileFrozen(domain, uninterrupted(begin))
  if (mode === 'suspend') return whileFrozen(domain, halted(after(sh`virsh -q suspend ${uuid}`)))
  return halted(lines([shutDown(domain), RAISE_GUARDS, after(sh`virsh -q start --paused ${uuid}`)]))
}

/** qemu-img knows only that its source went away. */
function blameShutdown({ uuid, vmid }: Domain): Script {
  return sh`{
    ! ${isShutOff(uuid)} ||
      ${fail('refused', `VM ${vmid} stopped during its backup.`)}
    exit 1
  }`
}

/** Those that QEMU has open when the export begins. */
async function openDisks(
  host: Host,
  domain: Domain,
  mode: BackupOptions['mode'],
): Promise<ExportedDisk[]> {
  const { saved, live, power } = domain
  if (live === null) return []
  const running = disksOf(mode === 'stop' && power === 'running' ? saved : live)
  const open = ownDisksOf(saved).filter(({ id }) => running.some((disk) => disk.id === id))
  return Promise.all(
    open.map(async (disk) => {
      const beside = disk.file ?? (await newFileFor(host, domain, disk.id))
      return { ...disk, scratch: `${beside}.part` }
    }),
  )
}

/** As qemu-img's arguments. The format is never guessed: a raw disk's content is its guest's. */
function atRest({ id, file, format, element }: Drive): Script {
  const path = file ?? valueAt(element, 'source/@dev')
  const [pool, volume] = [valueAt(element, 'source/@pool'), valueAt(element, 'source/@volume')]
  const source = path ?? (volume && sh`"$(virsh -q vol-path --pool ${pool} --vol ${volume})"`)
  if (source) return sh`-f ${format ?? 'raw'} ${source}`
  const message = `The disk ${id} is on the network, and can be backed up only while its VM runs.`
  throw new DriverError('refused', message)
}
