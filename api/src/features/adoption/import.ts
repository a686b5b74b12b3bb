import {
  adoptionOrder,
  type importMachines,
  type ImportResult,
  LONGEST_NAME,
  type Parsed,
} from '@berth/contracts'
import pMap from 'p-map'
import * as v from 'valibot'
import type { FoundMachine } from '../../drivers/adoption.ts'
import { DriverError } from '../../drivers/driver.ts'
import { Refusal } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { reachableDriver } from '../nodes/reachable.ts'
import { nodeRow } from '../nodes/store.ts'
import type { ServerRow } from '../servers/store.ts'
import { awaitOperation } from '../servers/with-server.ts'
import type { Actor } from '../sessions/actor.ts'
import { looseAddresses } from './addresses.ts'
import { orderAdoption, problemIn } from './adopt.ts'
import { examine } from './eligibility.ts'
import { hostnameOf } from './read-in.ts'
import { MACHINES_AT_ONCE } from './unmanaged.ts'

type Choice = Parsed<typeof importMachines, 'body'>['machines'][number]

interface Attempt {
  machine: FoundMachine
  server: ServerRow
  operationId: number
}

/** A VM that is refused leaves no record, and does not hold up the others. */
export async function importFromNode(
  services: Services,
  actor: Actor,
  nodeId: number,
  choices: Choice[],
): Promise<ImportResult[]> {
  const { cluster_id: clusterId } = await nodeRow(services.db, nodeId)
  const driver = await reachableDriver(services, nodeId)
  const examined = await pMap(
    choices,
    async (choice) => ({
      choice,
      machine: await examine(services, driver, { ...choice, clusterId }).catch(problemOf),
    }),
    { concurrency: MACHINES_AT_ONCE },
  )

  // In turn, since each takes the node's lock. The adoptions themselves run side by side.
  const begun: { vmid: number; attempt: Attempt | string }[] = []
  for (const { choice, machine } of examined) {
    const attempt =
      typeof machine === 'string'
        ? machine
        : await begin(services, actor, { ...choice, node_id: nodeId }, machine).catch(problemOf)
    begun.push({ vmid: choice.vmid, attempt })
  }

  const until = Date.now() + services.timing.edit
  const results: ImportResult[] = []
  for (const { vmid, attempt } of begun) {
    const outcome =
      typeof attempt === 'string'
        ? { outcome: 'failed' as const, problem: attempt }
        : await outcomeOf(services, attempt, until)
    results.push({ vmid, problem: null, server: null, loose_addresses: [], ...outcome })
  }
  return results
}

async function begin(
  services: Services,
  actor: Actor,
  choice: Choice & { node_id: number },
  machine: FoundMachine,
): Promise<Attempt> {
  const name = hostnameOf(machine).slice(0, LONGEST_NAME)
  const order = v.parse(adoptionOrder, { ...choice, name, should_create_server: false })
  return { machine, ...(await orderAdoption(services, actor, order)) }
}

async function outcomeOf(
  services: Services,
  { machine, server, operationId }: Attempt,
  until: number,
): Promise<Pick<ImportResult, 'outcome'> & Partial<ImportResult>> {
  const operation = await awaitOperation(services.db, operationId, until)
  const link = { server: { id: server.uuid_short, name: server.name } }
  if (operation.finished_at === null) return { ...link, outcome: 'running' }
  if (operation.state !== 'succeeded') {
    return { ...link, outcome: 'failed', problem: problemIn(operation) }
  }
  const loose_addresses = await looseAddresses(services.db, server, machine)
  return { ...link, outcome: 'adopted', loose_addresses }
}

function problemOf(error: unknown): string {
  if (error instanceof DriverError) return error.message
  if (!(error instanceof Refusal)) throw error
  return Object.values(error.body.errors ?? {})[0]?.[0] ?? error.message
}
