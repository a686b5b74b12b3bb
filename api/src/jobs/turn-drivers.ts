import { type Driver, DriverError } from '../drivers/driver.ts'
import { outageOf } from '../features/nodes/store.ts'
import type { Services } from '../services.ts'

/** The drivers of one turn, each looked up once for all its steps. */
export class TurnDrivers {
  readonly #services: Services
  readonly #known = new Map<number, Driver>()

  constructor(services: Services) {
    this.#services = services
  }

  /** Fails at once while the node is known to be down, so that no worker waits for a timeout. */
  async forNode(nodeId: number): Promise<Driver> {
    const known = this.#known.get(nodeId)
    if (known) return known
    const outage = await outageOf(this.#services.db, nodeId)
    if (outage !== null) throw new DriverError('unreachable', outage)
    const driver = await this.#services.drivers.forNode(nodeId)
    this.#known.set(nodeId, driver)
    return driver
  }
}
