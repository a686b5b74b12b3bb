import { LATE, withPatience } from '@berth/deploy'
import { refuseToWriteAsRoot } from '../commands/folder-owner.ts'
import type { Config } from '../config.ts'
import { type Backend, Database } from '../database/database.ts'
import { DatabaseInUse, hasEmbeddedDatabase, openEmbedded } from '../database/embedded.ts'
import { openPostgres } from '../database/postgres.ts'
import { messageOf } from '../errors.ts'
import { askPanel } from '../processes/local-socket.ts'
import { createLogger } from '../log.ts'
import { fail, type Finding, runChecks, skip, tooSlow, type Verdict, warn } from './finding.ts'
import { examineInstallation, withoutDatabase } from './installation.ts'
import { checkDataFolder, checkRuntime } from './machine.ts'
import { checkAddress, checkMail, checkRemotes } from './neighbours.ts'
import { readSettings } from './settings.ts'

/** A panel makes its checks in stages, each with the whole patience. */
const STAGES = 4

/** Makes every check that can be made, whatever is broken. */
export async function examine(env: NodeJS.ProcessEnv, patienceMs: number): Promise<Finding[]> {
  const { config, wrong, verdicts } = readSettings(env)
  /** With such a variable left out, a check would look at the default instead. */
  function unless<T>(variables: RegExp, look: () => T): () => T | Verdict {
    const name = [...wrong].find((each) => variables.test(each))
    return name ? () => skip(`It needs a valid ${name}.`) : look
  }

  const local = runChecks(
    {
      runtime: () => checkRuntime(),
      settings: () => verdicts,
      'data folder': unless(/DATA_DIR/, () => checkDataFolder(config)),
      address: unless(/BERTH_URL|HOST|PROXIES/, () => checkAddress(config, patienceMs)),
      remotes: unless(/STORE|ENVIRONMENT|S3|AWS/, () => checkRemotes(config)),
      mail: unless(/SMTP|MAIL_FROM|BERTH_URL/, () => checkMail(config)),
    },
    patienceMs,
  )
  const stored = await unless(/DATABASE_URL|DATA_DIR/, () => examineDatabase(config, patienceMs))()
  return [...(await local), ...(Array.isArray(stored) ? stored : unopened(stored))]
}

/** A verdict alone says why the database was not opened. */
async function examineDatabase(config: Config, patienceMs: number): Promise<Finding[] | Verdict> {
  const { databaseUrl, dataDir } = config
  try {
    if (databaseUrl !== null) {
      const opening = openPostgres(databaseUrl, createLogger('silent'), { name: 'berth doctor' })
      const backend = await withPatience(patienceMs, opening)
      if (backend === LATE) return fail(tooSlow(patienceMs), 'Check the server and the way to it.')
      return await examineAndClose(backend, config, patienceMs)
    }
    if (!hasEmbeddedDatabase(dataDir)) {
      const fix = "If Berth has run before, use the panel's BERTH_DATA_DIR or BERTH_DATABASE_URL."
      return warn(`There is none in ${dataDir}. The first start makes it.`, fix)
    }
    const reply = await withPatience(STAGES * patienceMs, askPanel(dataDir, 'doctor'))
    if (reply === LATE) return fail('The running panel does not answer.', 'Restart it.')
    if (reply) return JSON.parse(reply.toString()) as Finding[]
    refuseToWriteAsRoot(dataDir)
    return await examineAndClose(await openEmbedded(dataDir), config, patienceMs)
  } catch (error) {
    if (!(error instanceof DatabaseInUse)) return fail(messageOf(error))
    return warn(
      'Another Berth process holds the embedded database, and takes no commands.',
      'If the panel is starting, try again in a moment.',
    )
  }
}

async function examineAndClose(
  backend: Backend,
  config: Config,
  patienceMs: number,
): Promise<Finding[]> {
  const db = new Database(backend)
  const findings = await examineInstallation(db, config, patienceMs)
  // A query that hangs would hold this up too.
  await withPatience(patienceMs, db.close())
  return findings
}

function unopened(verdict: Verdict): Finding[] {
  return [{ check: 'database', ...verdict }, ...withoutDatabase('It needs the database.')]
}
