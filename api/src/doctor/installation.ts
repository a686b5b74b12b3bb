/** The checks that need the database. On the embedded one, a running panel makes them when asked. */

import type { Config } from '../config.ts'
import type { Database } from '../database/database.ts'
import { schemaState } from '../database/schema.ts'
import type { NodeRow } from '../features/nodes/store.ts'
import { storedInstallation } from '../installation/installation.ts'
import { keyFileOf, nextKeys, readPanelKey } from '../installation/keys.ts'
import type { Vault } from '../installation/vault.ts'
import { checkClock, checkConnections, checkSchema, checkServer } from './database.ts'
import { fail, type Finding, ok, runChecks, skip, type Verdict, warn } from './finding.ts'
import { checkNodes, nodeRows } from './nodes.ts'
import {
  checkDrift,
  checkOperations,
  checkOutbox,
  checkPause,
  checkProcesses,
  checkWebhooks,
} from './work.ts'

export const PATIENCE_MS = 15_000

const OF_THE_WORK = {
  processes: checkProcesses,
  operations: checkOperations,
  outbox: checkOutbox,
  webhooks: checkWebhooks,
  drift: checkDrift,
  restore: checkPause,
}

export function withoutDatabase(reason: string): Finding[] {
  return skipped(['schema', 'key', ...Object.keys(OF_THE_WORK), 'nodes'], reason)
}

export async function examineInstallation(
  db: Database,
  config: Config,
  patienceMs = PATIENCE_MS,
): Promise<Finding[]> {
  const learnt: { vault?: Vault; nodes?: NodeRow[] } = {}
  const basics = await runChecks(
    {
      database: () => checkServer(db),
      ...(!db.backend.exclusive && {
        clock: () => checkClock(db),
        connections: () => checkConnections(db),
      }),
      schema: async () => checkSchema(await schemaState(db)),
      key: () => checkKey(db, config, (vault) => (learnt.vault = vault)),
    },
    patienceMs,
  )
  if (!basics.some(({ check, status }) => check === 'schema' && status === 'ok')) {
    const rest = [...Object.keys(OF_THE_WORK), 'nodes']
    return [...basics, ...skipped(rest, "It needs this release's schema.")]
  }

  const work = await runChecks(
    {
      ...Object.fromEntries(Object.entries(OF_THE_WORK).map(([name, is]) => [name, () => is(db)])),
      async nodes(): Promise<Verdict[]> {
        learnt.nodes = await nodeRows(db)
        return learnt.vault ? [] : [skip('Their secrets need the key.')]
      },
    },
    patienceMs,
  )
  const { vault, nodes } = learnt
  const ofNodes = vault && nodes ? await checkNodes(nodes, vault, config, patienceMs) : []
  return [...basics, ...work, ...ofNodes]
}

/** Not by `keyOf`, which would finish a rotation. */
async function checkKey(
  db: Database,
  config: Config,
  onFound: (vault: Vault) => void,
): Promise<Verdict> {
  const [key, stored] = await Promise.all([readPanelKey(config), storedInstallation(db)])
  if (!stored) return skip('The database has no secrets yet.')
  const candidates = [...(key ? [key] : []), ...(config.key === null ? await nextKeys(config) : [])]
  const fitting = candidates.find(({ vault }) => vault.opens(stored.key_check))
  if (!fitting) {
    return fail(
      key ? `The key in ${key.source} is not this database's.` : `${keyFileOf(config)} is missing.`,
      'Put the right key there, or in BERTH_KEY. Berth does not start without it.',
    )
  }
  onFound(fitting.vault)
  if (fitting === key) return ok(`The key in ${key.source} is this database's.`)
  return warn('A change of the key was interrupted.', 'Start Berth, which finishes it.')
}

function skipped(checks: string[], reason: string): Finding[] {
  return checks.map((check) => ({ check, ...skip(reason) }))
}
