/** Parts of the tasks that work on disks. */

import type { Domain } from './domains.ts'
import { type Script, sh } from './sh.ts'

/** libvirt goes on with what a killed virsh had asked for, so a cancellation waits for the step. */
export function uninterrupted(step: Script): Script {
  return sh`
    trap '' TERM
    ${step}
    trap - TERM
    [ ! -e "$task/cancelled" ]`
}

/** The task's log may be on the same full disk, so the file goes before the reason is written. */
export function writing(file: string, command: Script): Script {
  return sh`
    said=$({ ${command} && sync ${file}; } 2>&1) ||
      { rm -f ${file}; printf '%s\n' "$said" >&2; exit 1; }`
}

/** Memory that was saved when the host shut down would wake up on a disk that it does not know. */
export function dropSavedMemory({ uuid }: Domain): Script {
  return sh`virsh -q managedsave-remove ${uuid} >/dev/null`
}
