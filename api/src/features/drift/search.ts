/** Finds a server's VM, wherever it has got to. It only reads. */

import pMap from 'p-map'
import { carriesOnly, type FoundMachine } from '../../drivers/adoption.ts'
import { carriesMarker, DriverError, hasFault, type Machine } from '../../drivers/driver.ts'
import type { Services } from '../../services.ts'
import { outageOf } from '../nodes/store.ts'
import { machineOf } from '../servers/machine-ref.ts'
import type { ServerRow } from '../servers/store.ts'

const NODES_AT_ONCE = 8

/** All that comparing needs, which a command has too. */
export type Reader = Pick<Services, 'db' | 'installation' | 'drivers'>

export interface Place {
  id: number
  name: string
}

export type Whereabouts =
  | { is: 'here' | 'foreign'; machine: FoundMachine }
  | { is: 'moved'; to: Place }
  | { is: 'missing' | 'elsewhere' | 'unknown' }

type OtherNode = Place & { cluster_id: number }

/** One search serves a whole round, in which each node is asked for its list at most once. */
export class Search<Given extends Reader = Services> {
  readonly services: Given
  readonly #heedsOutages: boolean
  readonly #lists = new Map<number, Promise<number[]>>()

  /** Without `heedsOutages`, it also asks the nodes that are on record as down. */
  constructor(services: Given, { heedsOutages = true } = {}) {
    this.services = services
    this.#heedsOutages = heedsOutages
  }

  /** Fails with a `DriverError` if the server's node gives no answer, unless it is known to be down. */
  async locate(server: ServerRow): Promise<Whereabouts> {
    const own = await this.#onOwnNode(server)
    if (own.is === 'here') return own
    // A clone or a restore writes the marker last.
    if (own.is === 'foreign' && own.machine.lock !== null) return { is: 'unknown' }

    const nodes = await this.#othersOnline(server)
    const members = nodes.filter((node) => node.cluster_id === server.cluster_id)
    // A cluster has a VMID once, so a member can vouch for a node that is down. Nobody else can.
    const candidates = own.is === 'unknown' ? members : nodes
    let holders = await this.#holders(server, await this.#listing(server.vmid, candidates))
    // The lists may lag.
    if (holders.length === 0 && own.is === 'elsewhere') {
      holders = await this.#holders(server, members)
    }

    const [holder, second] = holders
    if (!holder || second) return own
    const { id, name } = holder.node
    return holder.machine.lock === null ? { is: 'moved', to: { id, name } } : { is: 'unknown' }
  }

  async #onOwnNode(server: ServerRow): Promise<Whereabouts> {
    const { db, drivers, installation } = this.services
    const isDown = this.#heedsOutages && (await outageOf(db, server.node_id)) !== null
    if (isDown) return { is: 'unknown' }
    const driver = await drivers.forNode(server.node_id)
    const machine = await driver.adoption.describe(server.vmid).catch((error: unknown) => {
      if (hasFault(error, 'wrong_machine')) return 'elsewhere' as const
      throw error
    })
    if (machine === null) return { is: 'missing' }
    if (machine === 'elsewhere') return { is: 'elsewhere' }
    const { marker } = machineOf(installation, server)
    return { is: carriesOnly(machine, marker) && !machine.isTemplate ? 'here' : 'foreign', machine }
  }

  #othersOnline(server: ServerRow): Promise<OtherNode[]> {
    return this.services.db.query
      .selectFrom('nodes')
      .leftJoin('node_health', 'node_health.node_id', 'nodes.id')
      .select(['id', 'name', 'cluster_id'])
      .where('id', '<>', server.node_id)
      .$if(this.#heedsOutages, (nodes) => nodes.where('online', '=', true))
      .execute()
  }

  async #listing(vmid: number, nodes: OtherNode[]): Promise<OtherNode[]> {
    const lists = await pMap(nodes, ({ id }) => this.#listOf(id), { concurrency: NODES_AT_ONCE })
    return nodes.filter((_, index) => lists[index]?.includes(vmid))
  }

  #listOf(nodeId: number): Promise<number[]> {
    const list =
      this.#lists.get(nodeId) ??
      this.services.drivers
        .forNode(nodeId)
        .then((driver) => driver.adoption.vmids())
        .catch((error: unknown) => noneIfSilent(error) ?? [])
    this.#lists.set(nodeId, list)
    return list
  }

  async #holders(
    server: ServerRow,
    nodes: OtherNode[],
  ): Promise<{ node: OtherNode; machine: Machine }[]> {
    const { drivers, installation } = this.services
    const { vmid, marker } = machineOf(installation, server)
    const answers = await pMap(
      nodes,
      async (node) => {
        const machine = await drivers
          .forNode(node.id)
          .then((driver) => driver.inspect(vmid))
          .catch(noneIfSilent)
        const isOurs = machine !== null && !machine.isTemplate && carriesMarker(machine, marker)
        return isOurs ? [{ node, machine }] : []
      },
      { concurrency: NODES_AT_ONCE },
    )
    return answers.flat()
  }
}

function noneIfSilent(error: unknown): null {
  if (error instanceof DriverError) return null
  throw error
}
