/** Giving a running guest its password, through its agent. */

import { DriverError } from '../../driver.ts'
import type { Domain } from '../domains.ts'
import type { Host } from '../host.ts'
import { print, sh } from '../sh.ts'

/** Well within the time that an edit may take. */
const ANSWER_SECONDS = 8

/** Not `set-user-password`, which holds one of libvirt's few workers for as long as the guest likes. */
export async function takesPassword(
  host: Host,
  { uuid }: Domain,
  username: string,
  hash: string,
): Promise<boolean> {
  const request = JSON.stringify({
    execute: 'guest-set-user-password',
    arguments: { username, password: Buffer.from(hash).toString('base64'), crypted: true },
  })
  const command = sh`qemu-agent-command ${uuid} --timeout ${ANSWER_SECONDS} ${request}`
  // Through virsh's input, to stay out of the process list. It then exits with 0 whatever happens,
  // and would keep the line in a history file.
  const said = await host
    .write(sh`export XDG_CACHE_HOME=/dev/null; ${print(`${command.source}\n`)} | virsh 2>&1`)
    .catch((error: unknown) => {
      if (error instanceof DriverError) return ''
      throw error
    })
  return said.includes('{"return":')
}
