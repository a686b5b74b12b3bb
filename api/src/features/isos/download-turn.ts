import type { IsoFailure } from '@berth/contracts'
import { type Selectable, sql, type Updateable, type UpdateObject } from 'kysely'
import { type Database, fromNow, NOW } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import type { IsoDownloadTable, IsoTable } from '../../database/tables/isos.ts'
import { Fence } from '../../drivers/fence.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { announce } from '../events/changes.ts'
import type { IsoRow } from './store.ts'

export type Download = IsoRow & Selectable<IsoDownloadTable>
type Changes = UpdateObject<Tables, 'iso_downloads'>

/** Another process has the download now, or it has been deleted with its node. */
export class TurnLost extends Error {
  override readonly name = 'TurnLost'
}

/** One process's hold on a download. Each write checks that it still has it. */
export class DownloadTurn {
  readonly download: Download
  /** Each renewal opens it for a moment. */
  readonly fence: Fence
  readonly #db: Database
  readonly #leaseMs: number

  constructor({ db, timing }: Services, download: Download) {
    this.#db = db
    this.#leaseMs = timing.lease
    this.download = download
    this.fence = new Fence(timing.fence)
  }

  /** Every download that is due, and that no other process is taking at this moment. */
  static async takeDue(services: Services): Promise<DownloadTurn[]> {
    const { db, timing } = services
    const due = db.query
      .selectFrom('iso_downloads')
      .select('iso_id')
      .where('due_at', '<=', NOW)
      .forUpdate()
      .skipLocked()
    const taken = await db.query
      .updateTable('iso_downloads')
      .from('isos')
      .set({ turn: sql`turn + 1`, due_at: fromNow(timing.lease) })
      .whereRef('isos.id', '=', 'iso_id')
      .where('iso_id', 'in', due)
      .returningAll(['isos', 'iso_downloads'])
      .execute()
    return taken.map((download) => new DownloadTurn(services, download))
  }

  renew(changes: Changes = {}): Promise<void> {
    return this.fence.reopenAfter(() => this.save({ ...changes, due_at: fromNow(this.#leaseMs) }))
  }

  async save(changes: Changes): Promise<void> {
    const { iso_id, turn } = this.download
    const saved = await this.#db.query
      .updateTable('iso_downloads')
      .set(changes)
      .where((is) => is.and({ iso_id, turn }))
      .returning('iso_id')
      .executeTakeFirst()
    if (!saved) throw new TurnLost()
  }

  /** Raising the number keeps a late renewal from undoing the pause. Null is for good. */
  end(pauseMs: number | null, changes: Changes = {}): Promise<void> {
    const due_at = pauseMs === null ? null : fromNow(pauseMs)
    return this.save({ ...changes, due_at, turn: sql`turn + 1` })
  }

  async noteProgress(received: number, size: number): Promise<void> {
    const { download } = this
    const isNews = received !== download.received || size !== download.size
    if (!isNews && download.unreachable_since === null) return
    await this.#withIso({ size }, async () => {
      await this.save({ received, unreachable_since: null })
      await announce(this.#db, { resource: 'iso-download' })
    })
  }

  succeed(size: number): Promise<void> {
    const db = this.#db
    return this.#withIso({ state: 'ready', size }, async () => {
      await this.end(null)
      await db.query.deleteFrom('iso_downloads').where('iso_id', '=', this.download.id).execute()
      const summary = `Downloaded the ISO ${this.download.name}`
      await record(db, null, { event: 'iso.download_end', summary, changed: ['iso'] })
    })
  }

  /** If its task was only lost sight of, `sent_at` stays, so that a retry searches for it. */
  fail(failure: IsoFailure, detail: string | null): Promise<void> {
    const ended = failure === 'node_unreachable' ? {} : { sent_at: null, received: 0 }
    return this.#withIso({ state: 'failed' }, async () => {
      await this.end(null, { ...ended, task: null, failure, detail })
      if (failure === 'cancelled') return announce(this.#db, { resource: 'iso' })
      await record(this.#db, null, {
        event: 'iso.download_end',
        summary: `Could not download the ISO ${this.download.name}`,
        failed: true,
        changed: ['iso'],
      })
    })
  }

  /** The ISO's row is locked before the download's, as requests lock them. */
  #withIso(changes: Updateable<IsoTable>, rest: () => Promise<void>): Promise<void> {
    const db = this.#db
    return db.transaction(async () => {
      await db.query.updateTable('isos').set(changes).where('id', '=', this.download.id).execute()
      await rest()
    })
  }
}
