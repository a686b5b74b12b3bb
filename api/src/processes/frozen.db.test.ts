import { expect, onTestFinished } from 'vitest'
import { lockServer, serverRow } from '../features/servers/store.ts'
import { startTestNode } from '../simulator/testing/index.ts'
import { addSite, onPostgres, settled, startTestWorker, test } from '../testing/index.ts'
import { othersWait } from '../testing/locks.ts'
import { worker } from '../testing/process.ts'

test.override('role', 'api')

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

    // It has checked its lease, and is about to send a start.
    const answerLook = simulated.faults.hang(new RegExp(`^GET .*/qemu/${late.vmid}/config$`))
    await power(late, 'start')
    await expect.poll(async () => (await serverRow(db, late.internal_id)).node_task).not.toBeNull()

    // As a cluster's watcher, it is waiting for a survey.
    const answerSurveys = watched.faults.hang()
    await new Promise((resolve) => watched.onRequest(resolve))

    // And it gets a server's lock just as it freezes, inside a transaction.
    await db.transaction(async () => {
      await lockServer(db, locked.internal_id)
      await othersWait(db)
      frozen.signal('SIGSTOP')
    })
    answerLook()
    stopping.release()
    watched.faults.goOffline()()
    answerSurveys()

    const replacement = await startTestWorker(storage, { timing: { lease: 2000 } })
    onTestFinished(() => replacement.stop())
    const succeeded = { operation: { state: 'succeeded' } }
    expect(await settled(admin, locked)).toMatchObject({ ...succeeded, power: 'stopped' })
    expect(await settled(admin, late)).toMatchObject({ ...succeeded, power: 'running' })
    await power(late, 'kill')
    await power(locked, 'start')
    const before = await Promise.all([settled(admin, late), settled(admin, locked)])
    const writes = () => simulated.requests.filter(({ method }) => method !== 'GET')
    const writesBefore = writes()

    frozen.signal('SIGCONT')
    await expect.poll(() => frozen.output.stderr).toContain('was taken from this worker')
    expect(await frozen.stop('SIGTERM')).toBe(0)

    expect(writes()).toEqual(writesBefore)
    expect(simulated.machines().find(({ vmid }) => vmid === late.vmid)?.status).toBe('stopped')
    const after = await Promise.all([settled(admin, late), settled(admin, locked)])
    expect(after).toMatchObject(before.map(({ operation, power }) => ({ operation, power })))
    const events = await db.query.selectFrom('activity').select('event').execute()
    expect(events).not.toContainEqual({ event: 'node.offline' })
  },
)
