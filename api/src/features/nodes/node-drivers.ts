import { sql } from 'kysely'
import { compiledOnce } from '../../database/compiled.ts'
import type { Database } from '../../database/database.ts'
import { type Driver, DriverError } from '../../drivers/driver.ts'
import { readCertificate } from '../../drivers/proxmox/index.ts'
import type { Vault } from '../../installation/vault.ts'
import { record } from '../activity/store.ts'
import { holdsNode } from '../recovery/hold.ts'
import { readOnly } from '../recovery/read-only.ts'
import { type DriverOptions, openDriver, settingsOf } from './settings.ts'
import type { NodeRow } from './store.ts'
import { timed } from './timed.ts'

export type DriverSource = (nodeId: number) => Promise<Driver>

const readNodes = compiledOnce((db, nodeIds: number[]) =>
  db.query
    .selectFrom('nodes')
    .selectAll()
    .select(holdsNode(sql.ref('nodes.id')).as('is_held'))
    .where('id', '=', sql<number>`any(${nodeIds}::int[])`),
)

/** One driver to a node, with its open connections, replaced when the node's settings change. */
export class NodeDrivers {
  readonly options: DriverOptions
  readonly #db: Database
  readonly #vault: Vault
  readonly #open = new Map<number, { settings: string; driver: Driver }>()
  #closed = false

  constructor(db: Database, vault: Vault, options: DriverOptions) {
    this.#db = db
    this.#vault = vault
    this.options = options
  }

  /** During the pause after a restore, the driver only reads. */
  async forNode(nodeId: number): Promise<Driver> {
    return (await this.forNodes([nodeId]))(nodeId)
  }

  /** As `forNode`, for any of these nodes, from one query. */
  async forNodes(nodeIds: number[]): Promise<DriverSource> {
    const nodes = await readNodes(this.#db, nodeIds)
    return async (nodeId) => {
      const node = nodes.find(({ id }) => id === nodeId)
      // Background work may be under way when its node is deleted, and knows what to do with a fault.
      if (!node) throw new DriverError('unreachable', 'The node has been deleted.')
      if (node.driver === 'proxmox' && !node.verify_tls && node.tls_fingerprint === null) {
        await this.#pin(node)
        return this.forNode(nodeId)
      }
      const driver = await this.#driverFor(node)
      return node.is_held ? readOnly(driver) : driver
    }
  }

  /** Any process may have deleted a node, and nothing would ask for its driver again. */
  async closeDeleted(): Promise<void> {
    const open = [...this.#open]
    if (open.length === 0) return
    const nodes = await this.#db.query.selectFrom('nodes').select('id').execute()
    const existing = new Set(nodes.map(({ id }) => id))
    for (const [id, { driver }] of open.filter(([nodeId]) => !existing.has(nodeId))) {
      this.#open.delete(id)
      await driver.close()
    }
  }

  async close(): Promise<void> {
    this.#closed = true
    await Promise.all([...this.#open.values()].map(({ driver }) => driver.close()))
  }

  async #driverFor(node: NodeRow): Promise<Driver> {
    const connection = settingsOf(this.#vault, node)
    if (this.#closed) throw new DriverError('unreachable', 'Berth is shutting down.')

    const settings = JSON.stringify(connection)
    const current = this.#open.get(node.id)
    if (current?.settings === settings) return current.driver
    const driver = timed(openDriver(connection, this.options), node.id)
    this.#open.set(node.id, { settings, driver })
    await current?.driver.close()
    return driver
  }

  /** No connection goes unchecked: a node with neither verification nor a pin is pinned at first contact. */
  async #pin(node: NodeRow): Promise<void> {
    const db = this.#db
    const { fingerprint } = await readCertificate(node.fqdn, node.port, this.options.deadlineMs)
    await db.transaction(async () => {
      const { id, fqdn, port } = node
      const pinned = await db.query
        .updateTable('nodes')
        .set({ tls_fingerprint: fingerprint })
        .where((is) => is.and({ id, fqdn, port, verify_tls: false }))
        .where('tls_fingerprint', 'is', null)
        .returning('id')
        .executeTakeFirst()
      if (!pinned) return
      const summary = `Pinned the certificate of ${node.name} at first contact: ${fingerprint}`
      await record(db, null, { event: 'node.pin', summary, changed: ['node'] })
    })
  }
}
