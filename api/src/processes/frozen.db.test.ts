import { sql } from 'kysely'
import { expect, onTestFinished } from 'vitest'
import { lockServer } from '../features/servers/store.ts'
import { startTestNode } from '../simulator/testing/index.ts'
import { addSite, onPostgres, settled, startTestWorker, test as base } from '../testing/index.ts'
import { othersWait } from '../testing/locks.ts'
import { worker } from '../testing/process.ts'

const test = base.extend({ role: ['api', { scope: 'file' }] })

/** The commit that records a task waits while the test holds the lock number 1. */
const GATE = `
  create function pass_gate() returns trigger language plpgsql
    as 'begin perform pg_advisory_xact_lock_shared(1); return null; end';
  create constraint trigger gate after insert on operation_tasks
    deferrable initially deferred for each row execute function pass_gate()`

test.skipIf(!onPostgres)(
  'a worker that is frozen at the worst moments, replaced and thawed does no harm',
  { timeout: 180_000 },
  async ({ storage, panel, admin, site, simulated }) => {
    const { db } = panel.services
    const frozen = worker({ ...storage.env, BERTH_SURVEY_SECONDS: '1' })
    const watched = await startTestNode()
    onTestFinished(() => watched.close())
    const otherSite = await addSite(admin, watched)
    const [late, locked] = await Promise.all([
      site.install({ start_on_completion: false }),
      site.install(),
    ])
    await otherSite.health('online')
    const power = ({ uuid }, state: string) =>
      site.owner.client.ok('PATCH', `/api/client/servers/${uuid}/state`, { state })

    const stopping = simulated.faults.holdNextTask('qmstop')
    await power(locked, 'kill')
    await stopping.started

    await sql.raw(GATE).execute(db.query)
    const answerSurveys = await db.transaction(async () => {
      // It has checked its lease and recorded a start, and freezes before it sends that.
      await sql`select pg_advisory_xact_lock(1)`.execute(db.query)
      await power(late, 'start')
      await othersWait(db)

      // It gets another server's lock just as it freezes, inside a transaction.
      await lockServer(db, locked.internal_id)
      await othersWait(db, 2)

      // And as a cluster's watcher, it is waiting for a survey.
      const mend = watched.faults.hang(/resources$/)
      await new Promise((resolve) =>
        watched.onRequest(({ path }) => path.endsWith('resources') && resolve(0)),
      )
      frozen.signal('SIGSTOP')
      return mend
    })
    stopping.release()
    watched.faults.goOffline()()
    answerSurveys()

    const replacement = await startTestWorker(storage, { timing: { lease: 2000 } })
    onTestFinished(() => replacement.stop())
    const succeeded = { operation: { state: 'succeeded' } }
    const unlocked = await settled(admin, locked).catch((error) => {
      // Or the clean-up would wait for the same lock, and the failure would never be reported.
      frozen.signal('SIGKILL')
      throw error
    })
    expect(unlocked).toMatchObject({ ...succeeded, power: 'stopped' })
    const started = await settled(admin, late)
    expect(started).toMatchObject({ ...succeeded, power: 'running' })
    await power(late, 'kill')
    await power(locked, 'start')
    const before = await Promise.all([settled(admin, late), settled(admin, locked)])
    const writes = () => simulated.requests.filter(({ method }) => method !== 'GET')
    const writesBefore = writes()

    frozen.signal('SIGCONT')
    const cutShort = new RegExp(
      `"operationId":${started.operation.id},.*was taken from this worker`,
    )
    await expect.poll(() => frozen.output.stderr).toMatch(cutShort)
    expect(await frozen.stop('SIGTERM')).toBe(0)

    expect.soft(writes()).toEqual(writesBefore)
    expect.soft(simulated.machine(late.vmid)?.status).toBe('stopped')
    const after = await Promise.all([settled(admin, late), settled(admin, locked)])
    expect.soft(after).toMatchObject(before.map(({ operation, power }) => ({ operation, power })))
    const events = await db.query.selectFrom('activity').select('event').execute()
    expect(events).not.toContainEqual({ event: 'node.offline' })
  },
)
