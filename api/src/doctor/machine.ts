/** What can be seen without the database or the network. */

import { constants, existsSync } from 'node:fs'
import { access, stat, statfs } from 'node:fs/promises'
import { GIB, MIB } from '@berth/contracts'
import type { Config } from '../config.ts'
import { inBinaryUnits } from '../http/wording.ts'
import { keyFileOf } from '../installation/keys.ts'
import { VERSION } from '../version.ts'
import { fail, ok, orElse, type Verdict, warn } from './finding.ts'

const OLDEST_NODE = '20.20'
const TIGHT_BYTES = GIB
const FULL_BYTES = 100 * MIB
const FOR_OTHERS = 0o077

export function checkRuntime(version = process.versions.node): Verdict {
  const isTooOld = version.localeCompare(OLDEST_NODE, 'en', { numeric: true }) < 0
  return isTooOld
    ? fail(`Node.js ${version} is older than ${OLDEST_NODE}.`, 'Install Node.js 24.')
    : ok(`Berth ${VERSION} on Node.js ${version}.`)
}

export async function checkDataFolder(config: Config): Promise<Verdict[]> {
  const { dataDir } = config
  if (!existsSync(dataDir)) {
    const fix = 'If Berth has run before, set BERTH_DATA_DIR as you do for the panel.'
    return [warn(`${dataDir} does not exist. The first start makes it.`, fix)]
  }
  const folder = await stat(dataDir)
  if (!folder.isDirectory()) return [fail(`${dataDir} is not a folder.`, 'Set BERTH_DATA_DIR.')]
  const isUsable = await access(dataDir, constants.R_OK | constants.W_OK | constants.X_OK).then(
    () => true,
    () => false,
  )
  const keyFile = await stat(keyFileOf(config)).catch(() => null)
  const { bavail, bsize } = await statfs(dataDir)
  const free = `${dataDir} has ${inBinaryUnits(bavail * bsize, 'floor')} free.`
  const short = bavail * bsize < FULL_BYTES ? fail : warn
  return orElse(
    [
      !isUsable &&
        fail(
          `This user cannot write to ${dataDir}.`,
          `Run Berth as its owner, the user with id ${folder.uid}, or change the owner.`,
        ),
      (folder.mode & FOR_OTHERS) !== 0 &&
        warn(`Other users can look into ${dataDir}.`, `chmod 700 ${dataDir}`),
      keyFile !== null &&
        (keyFile.mode & FOR_OTHERS) !== 0 &&
        warn('The key file is open to other users.', `chmod 600 ${keyFileOf(config)}`),
      bavail * bsize < TIGHT_BYTES && short(free, 'Make room on its disk.'),
    ],
    free,
  )
}
