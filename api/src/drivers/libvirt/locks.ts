/** One file to a VM, held with `flock`: no lock outlives its holder, or the node's restart. */

import { fail } from './refusals.ts'
import { print, type Script, sh } from './sh.ts'

const LOCKS = '/run/berth/locks'
const PATIENCE_SECONDS = 5

/** Holds the VM until the script ends, or the task that it starts. Only a named lock shows. */
export function takeLock(vmid: number, name = ''): Script {
  const file = `${LOCKS}/${vmid}`
  return sh`
    [ -d ${LOCKS} ] || mkdir -p ${LOCKS}
    exec 8>>${file}
    flock -w ${PATIENCE_SECONDS} 8 || ${fail('busy', `VM ${vmid} is locked.`)}
    ${print(name)} >${file}`
}

/** For a task, whose children may hold the file open a little longer. */
export function releaseLock(vmid: number): Script {
  return sh`: >${`${LOCKS}/${vmid}`}; flock -u 8`
}

/** Prints the lock's name, or nothing. */
export function showLock(vmid: number): Script {
  const file = `${LOCKS}/${vmid}`
  return sh`[ ! -s ${file} ] || flock -ns ${file} true || cat ${file}`
}
