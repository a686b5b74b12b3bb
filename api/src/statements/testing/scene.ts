/** A panel that does no work of its own accord, whose lists can be filled to any size. */

import { readFileSync } from 'node:fs'
import { sql } from 'kysely'
import { expect, vi } from 'vitest'
import { headersOf } from '../../security/testing/callers.ts'
import { REHEARSING, Rehearsals } from '../../security/testing/rehearsal.ts'
import { watchingApp } from '../../security/testing/watched-apps.ts'
import { startTestNode } from '../../simulator/testing/index.ts'
import {
  addSite,
  addToken,
  ADMIN,
  makeStorage,
  signIn,
  startTestPanel,
  startTestWorker,
} from '../../testing/index.ts'
import { PATIENCE } from '../../testing/in-process.ts'
import { StatementCounter } from './counter.ts'

const ROWS = readFileSync(new URL('rows.sql', import.meta.url), 'utf8')
/** The id of the first row that it adds to a table. */
export const FIRST = 1001
const METRICS_TOKEN = 'token-of-the-scraper'
/** A chore would take the nodes for deleted, since it cannot see them. */
const TIMING = { scrape: 120_000, chores: 3_600_000 }

export type Scene = Awaited<ReturnType<typeof setScene>>

export async function setScene() {
  const storage = await makeStorage()
  const simulated = await startTestNode({ peers: ['second', 'third'], pace: 0.001 })
  const [rehearsals, counter] = [new Rehearsals(), new StatementCounter()]
  const env = { BERTH_RATE_LIMITS: 'off', BERTH_METRICS_TOKEN: METRICS_TOKEN }
  const panel = await watchingApp(
    () => startTestPanel(storage, { role: 'api', env, timing: TIMING }),
    (app) => [rehearsals, counter].map((each) => each.attach(app)),
  )
  const { db } = panel.services
  const admin = await signIn(panel.url, ADMIN)
  const site = await addSite(admin, simulated)
  const worker = await startTestWorker(storage, { env })
  const server = await site.install({ name: 'row-1' })
  await vi.waitFor(
    async () => expect((await admin.get(site.nodePath)).health.state).toBe('online'),
    PATIENCE,
  )
  await worker.stop()

  const bearing = (token: string) => ({ authorization: `Bearer ${token}` })
  const credentials = {
    admin: headersOf(admin),
    customer: headersOf(site.owner.client),
    billing: bearing((await addToken(admin)).plain_text_token),
    scraper: bearing(METRICS_TOKEN),
  }
  const own = { node: site.node.id, pool: site.pool.id, user: site.owner.id }

  async function fill(size: number) {
    const values = { ...own, server: server.internal_id, size }
    await sql.raw(ROWS.replace(/(?<=[ (]):(\w+)/g, (_, name) => values[name])).execute(db.query)
    // So that some targets of a move are asked all that can be asked.
    for (const [index, { nodeName, port, fingerprint }] of simulated.peers.entries()) {
      await sql`
        update nodes set name_in_cluster = ${nodeName}, port = ${port}, tls_fingerprint = ${fingerprint}
        where id = ${FIRST + index}`.execute(db.query)
    }
  }

  return {
    panel,
    db,
    simulated,
    site,
    server,
    /** The one that the matrix's requests about an adoption name. */
    adopted: server,
    counter,
    password: site.owner.credentials.password,
    /** What each `:parameter` stands for. */
    ids: {
      ...own,
      server: server.uuid,
      location: site.location.id,
      group: site.group.uuid,
      plan: FIRST,
      coterm: FIRST,
      webhook: FIRST,
      delivery: FIRST,
      operation: FIRST + 2000,
      remote: 'servers',
    },
    headersFor: (caller: string) => ({ ...credentials[caller], ...REHEARSING }),

    /** The rows are never committed. */
    filledTo: <T>(size: number, work: () => Promise<T>) =>
      rehearsals.run(db, () => fill(size).then(work)),

    async stop() {
      counter.close()
      await panel.stop()
      await simulated.close()
      await storage.remove()
      expect(panel.logLines.filter((line) => JSON.parse(line).level >= 50)).toEqual([])
    },
  }
}
