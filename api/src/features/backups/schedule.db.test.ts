import { expect } from 'vitest'
import { fromNow } from '../../database/database.ts'
import { DAY } from '../../durations.ts'
import { eagerTest as test, gone, type Scene } from '../../testing/index.ts'
import { runDueSchedules } from './scheduler.ts'
import { serverWithBackups } from '../../testing/backups.ts'

/** Half a day off, so that it never falls due by itself during a test. */
const DAILY = {
  frequency: 'daily',
  time: `${(new Date().getUTCHours() + 12) % 24}:00`,
  time_zone: 'UTC',
  keep: 2,
}

async function scheduled(scene: Scene, order = {}) {
  const { services } = scene.panel
  const own = await serverWithBackups(scene, order)
  await own.client.ok('PUT', `${own.path}/schedule`, DAILY)

  /** As after three days of downtime, with three processes coming back at once. */
  async function fallDue() {
    await services.db.query
      .updateTable('backup_schedules')
      .set({ next_run_at: fromNow(-3 * DAY) })
      .where('server_id', '=', own.server.internal_id)
      .execute()
    await Promise.all([1, 2, 3].map(() => runDueSchedules(services)))
  }
  async function run() {
    await own.age()
    await fallDue()
    await own.idle()
    const backups = await own.client.get(`${own.path}?sort=created_at`)
    return backups.filter(({ state }) => state === 'succeeded').map(({ uuid }) => uuid)
  }
  return {
    ...own,
    fallDue,
    run,
    skipped: async () => (await own.summary()).schedule.skipped?.reason,
  }
}

test('a schedule runs once, and prunes only its own oldest, only after success', async ({
  panel,
  admin,
  site,
}) => {
  const { simulated } = site
  const { client, path, backUp, run, summary, change, skipped } = await scheduled(
    { panel, admin, site },
    { limits: { backups: 4 } },
  )
  const lock = (uuid: string) => client.ok('PATCH', `${path}/${uuid}`, { is_locked: true })
  const { uuid: manual } = await backUp('manual')

  const [, first, ...extra] = await run()
  expect(extra).toEqual([])
  const untilNext = Date.parse((await summary()).schedule.next_run_at) - Date.now()
  expect(untilNext).toSatisfy((ms) => ms > 0 && ms <= DAY)
  await lock(first)
  const [, , second] = await run()
  const [, , , third] = await run()

  simulated.faults.failNextTask('vzdump', 'job failed with err -5')
  expect(await run()).toEqual([manual, first, second, third])
  // Every slot is taken: it borrows one, and gives it back.
  const [, , kept, fourth, ...beyond] = await run()
  expect([kept, beyond]).toEqual([third, []])
  await change({ backup_limit: null })
  const afterKeep = await run()
  expect(afterKeep).toEqual([manual, first, fourth, expect.any(String)])
  await expect.poll(() => simulated.archives()).toHaveLength(4)

  await change({ backup_limit: 2 })
  expect(await run()).toEqual(afterKeep)
  expect(await skipped()).toContain('more backups than its limit')
  await change({ backup_limit: 4 })
  await Promise.all(afterKeep.slice(2).map(lock))
  expect(await run()).toEqual(afterKeep)
  expect(await skipped()).toContain('locked or manual')
  expect((await client.get('/api/client/activity'))[0]).toMatchObject({
    event: 'backup.skip',
    outcome: 'failure',
  })
})

test('a schedule waits for a busy server, skips a blocked one, and gives way to deletion', async ({
  panel,
  admin,
  site,
}) => {
  const { simulated } = site
  const own = await scheduled({ panel, admin, site }, { limits: { backups: 5 } })
  const { client, path, fallDue, names, change, skipped } = own
  const schedulePath = `${path}/schedule`
  expect(await client.invalid('PUT', schedulePath, { ...DAILY, keep: 6 })).toEqual({
    keep: "Must be at most 5, this server's backup limit.",
  })
  expect(await client.invalid('PUT', schedulePath, { ...DAILY, frequency: 'weekly' })).toEqual({
    weekday: 'Choose a day.',
  })

  for (const [blocked, reason] of [
    [{ suspended_at: new Date() }, 'suspended'],
    [{ operation_status: 'restore_failed' }, 'failed state'],
    [{ machine: 'none' }, 'no system'],
  ]) {
    await change(blocked)
    await fallDue()
    await change({ suspended_at: null, operation_status: null, machine: 'made' })
    expect([await names(), await skipped()]).toEqual([[], expect.stringContaining(reason)])
  }

  const manual = simulated.faults.holdNextTask('vzdump')
  await client.ok('POST', path, { name: 'manual' })
  await manual.started
  await fallDue()
  expect(await names()).toEqual(['manual'])
  const automatic = simulated.faults.holdNextTask('vzdump')
  manual.release()
  await automatic.started
  expect([await names(), await skipped()]).toEqual([
    ['manual', expect.stringMatching(/^Scheduled \d{4}-/)],
    undefined,
  ])

  await admin.ok('DELETE', own.adminPath)
  await gone(admin, own.server)
  expect([simulated.machines(), simulated.archives()]).toEqual([[], []])
})
