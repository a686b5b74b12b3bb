/**
 * A running VM's disks as they were at one instant, served by its QEMU while the guest writes on.
 * That is libvirt's pull mode. Its push mode cannot compress, and has QEMU write to the backup pool,
 * where a full disk would fail the guest's own writes.
 */

import type { Drive } from '../devices.ts'
import type { Domain } from '../domains.ts'
import { fail } from '../refusals.ts'
import { print, type Script, sh } from '../sh.ts'
import { element, formatXml } from '../xml.ts'

const QEMU_FOLDERS = '/var/lib/libvirt/qemu'
const MOST_TICKS = 300

export interface ExportedDisk extends Drive {
  /** Takes the old content of what the guest overwrites meanwhile. libvirt makes and removes it. */
  scratch: string
}

export function beginExport(domain: Domain, disks: ExportedDisk[]): Script {
  const backup = element(
    'domainbackup',
    { mode: 'pull' },
    element('server', { transport: 'unix', socket: socketOf(domain) }),
    element(
      'disks',
      {},
      ...disks.map(({ id, scratch }) =>
        element('disk', { name: id, type: 'file' }, element('scratch', { file: scratch })),
      ),
    ),
  )
  return sh`
    rm -f ${disks.map(({ scratch }) => scratch)}
    id=$(virsh -q domid ${domain.uuid})
    ln -sfT ${QEMU_FOLDERS}/domain-"$id"-* ${linkOf(domain)}
    ${print(formatXml(backup))} | virsh -q backup-begin ${domain.uuid} /dev/stdin`
}

/** As qemu-img's arguments. */
export function exported(domain: Domain, { id }: Drive): Script {
  return sh`-f raw ${`nbd+unix:///${id}?socket=${socketOf(domain)}`}`
}

/** Only one of Berth's, never a job of the operator's. libvirt ends it some time after it is asked. */
export function endExport(domain: Domain): Script {
  const { uuid, vmid } = domain
  return sh`
    if [ -L ${linkOf(domain)} ]; then
      ticks=0
      while virsh -q backup-dumpxml ${uuid} 2>/dev/null | grep -qF ${socketOf(domain)}; do
        [ $ticks -lt ${MOST_TICKS} ] || ${fail('busy', `The backup job of VM ${vmid} does not end.`)}
        [ $ticks = 0 ] || sleep 0.1
        virsh -q domjobabort ${uuid} >/dev/null 2>&1 || true
        ticks=$((ticks + 1))
      done
      rm ${linkOf(domain)}
    fi`
}

function socketOf(domain: Domain): string {
  return `${linkOf(domain)}/backup.sock`
}

/** To the one folder where a confined QEMU may make a socket, which has a new name at each start. */
function linkOf({ vmid }: Domain): string {
  return `${QEMU_FOLDERS}/berth-backup-${vmid}`
}
