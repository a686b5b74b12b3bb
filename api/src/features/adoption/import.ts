import {
  adoptionOrder,
  type ImportResult,
  type importMachines,
  type Parsed,
} from '@berth/contracts'
import * as v from 'valibot'
import type { FoundMachine } from '../../drivers/adoption.ts'
import { DriverError } from '../../drivers/driver.ts'
import { Refusal } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { nodeRow } from '../nodes/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { looseAddresses } from './addresses.ts'
import { awaitAdoption, orderAdoption, problemIn } from './adopt.ts'
import { examine } from './eligibility.ts'
import { fewAtATime, reachableDriver } from './unmanaged.ts'

type Choice = Parsed<typeof importMachines, 'body'>['machines'][number]

const LONGEST_NAME = 40

/** A VM that is refused leaves no record, and does not hold up the others. */
export async function importFromNode(
  services: Services,
  actor: Actor,
  nodeId: number,
  choices: Choice[],
): Promise<ImportResult[]> {
  const { cluster_id: clusterId } = await nodeRow(services.db, nodeId)
  const driver = await reachableDriver(services, nodeId)
  const examined = await fewAtATime(choices, async (choice) => ({
    choice,
    machine: await examine(services, driver, { ...choice, clusterId }).catch(inWords),
  }))
  const until = Date.now() + services.timing.edit
  return Promise.all(
    examined.map(async ({ choice, machine }) => {
      const result =
        typeof machine === 'string'
          ? machine
          : await importOne(services, actor, { ...choice, nodeId, machine, until }).catch(inWords)
      if (typeof result !== 'string') return result
      const { vmid } = choice
      return { vmid, outcome: 'failed', problem: result, server: null, loose_addresses: [] }
    }),
  )
}

async function importOne(
  services: Services,
  actor: Actor,
  {
    nodeId,
    machine,
    until,
    ...choice
  }: Choice & { nodeId: number; machine: FoundMachine; until: number },
): Promise<ImportResult> {
  const { vmid } = machine
  const name = machine.name?.slice(0, LONGEST_NAME) || `VM ${vmid}`
  const order = v.parse(adoptionOrder, {
    ...choice,
    name,
    node_id: nodeId,
    should_create_server: false,
  })
  const { server, operationId } = await orderAdoption(services, actor, order)
  const operation = await awaitAdoption(services, operationId, until)

  const result = {
    vmid,
    server: { id: server.uuid_short, name },
    problem: null,
    loose_addresses: [],
  }
  if (operation.finished_at === null) return { ...result, outcome: 'running' }
  if (operation.state !== 'succeeded') {
    return { ...result, outcome: 'failed', problem: problemIn(operation) }
  }
  const loose_addresses = await looseAddresses(services.db, server, machine)
  return { ...result, outcome: 'adopted', loose_addresses }
}

function inWords(error: unknown): string {
  if (error instanceof DriverError) return error.message
  if (!(error instanceof Refusal)) throw error
  return Object.values(error.body.errors ?? {})[0]?.[0] ?? error.message
}
