/** Whether a file on one node is the very file that another node has. */

import { randomUUID } from 'node:crypto'
import type { Host } from '../host.ts'
import { type Script, sh } from '../sh.ts'

type Place = [host: Host, file: string]

/** Prints nothing if there is no such file. */
export function showInode(file: string): Script {
  return sh`[ ! -e ${file} ] || stat -L -c %i ${file}`
}

/** Two file systems may give one number to different files, so a new file must show on both too. */
export async function isOneFile([first, here]: Place, [second, there]: Place): Promise<boolean> {
  const inodes = await Promise.all([first.read(showInode(here)), second.read(showInode(there))])
  if (inodes[0] === '' || inodes[0] !== inodes[1]) return false
  const suffix = `.${randomUUID()}`
  await first.write(sh`: >${here + suffix}`)
  const seen = await second
    .read(showInode(there + suffix))
    .finally(() => first.write(sh`rm -f ${here + suffix}`))
  return seen !== ''
}
