import { randomUUID } from 'node:crypto'
import { expect, onTestFinished, vi } from 'vitest'
import { fromNow } from '../../database/database.ts'
import { HOUR } from '../../durations.ts'
import { applied, settled } from '../../testing/index.ts'
import { holdsLease } from '../../watcher/lease.ts'
import { test } from './testing/index.ts'

const UNHURRIED = { inspect: HOUR, reinspect: HOUR }

test('a look that was overtaken concludes nothing', async ({ panel, admin, site, reconciler }) => {
  const { simulated, node } = site
  const { db } = panel.services
  const server = await site.install({ start_on_completion: false })
  const cores = (count: string) => simulated.editMachine(server.vmid, { config: { cores: count } })
  const inspections = db.query.updateTable('inspections').where('node_id', '=', node.id)
  const watchers = db.query.selectFrom('cluster_watchers').select('holder')
  await site.health('online')
  const { holder } = await watchers.executeTakeFirstOrThrow()
  let watcher = holder

  /** The look sees eight cores, and is then held up until they are two again. */
  async function overtake(meanwhile: () => unknown) {
    cores('8')
    const sent = simulated.requests.length
    const deliver = simulated.faults.hang(/firewall\/aliases$/)
    const round = reconciler.round(node, { mayAct: () => holdsLease(db, watcher, node.id) })
    const paths = () => simulated.requests.slice(sent).map(({ path }) => path.split('/').at(-1))
    await expect.poll(paths).toContain('aliases')
    cores('2')
    await meanwhile()
    deliver()
    await round
    return reconciler.log('correct')
  }

  const ways = {
    'by an operation': async () => {
      await admin.ok('PATCH', `/api/client/servers/${server.id}/state`, { state: 'start' })
      await settled(admin, server)
    },
    'by a later look': () => inspections.set({ look: randomUUID() }).execute(),
    'by time': () => inspections.set({ looked_at: fromNow(-HOUR) }).execute(),
    'by another process': () => (watcher = randomUUID()),
    'by the pause after a restore': async () => {
      await db.query
        .insertInto('held_nodes')
        .values({ node_id: node.id, backup_taken_at: new Date(), restored_at: new Date() })
        .execute()
      // The watcher may mark it so at any moment, and the next look must not meet that.
      await site.health('offline')
    },
  }
  for (const [way, meanwhile] of Object.entries(ways)) {
    expect(await overtake(meanwhile), way).toEqual([])
    watcher = holder
    await db.query.deleteFrom('held_nodes').execute()
    // Or an operation would also stand in the way of the look that began an hour ago.
    await db.query
      .updateTable('operations')
      .set({ finished_at: fromNow(-2 * HOUR) })
      .execute()
  }
  await site.health('online')
  expect(await overtake(() => {})).toHaveLength(1)
  await applied(admin, server)
})

test('an install, a lock and a change that is on its way raise no alarm', async ({
  panel,
  admin,
  site,
  reconciler,
}) => {
  const { simulated, node } = site
  const start = simulated.faults.holdNextTask('qmstart')
  const server = await site.create()
  await start.started
  await reconciler.round(node)
  start.release()
  await settled(admin, server)
  const row = panel.services.db.query.updateTable('servers').where('uuid', '=', server.uuid)

  // As a restore by hand has it, until it is done.
  const { description } = simulated.machines()[0].config
  simulated.editMachine(server.vmid, { config: { lock: 'create', description: null } })
  await reconciler.round(node)
  simulated.editMachine(server.vmid, { config: { lock: 'backup', description, cores: '8' } })
  await reconciler.round(node)
  simulated.editMachine(server.vmid, { config: { lock: null, cores: '2' } })
  await row.set({ cpu: 4, stale_aspects: ['hardware'], sync_after: fromNow(HOUR) }).execute()
  await reconciler.round(node)

  expect([await reconciler.log('report'), await reconciler.log('correct')]).toEqual([[], []])
})

test('a round inspects three VMs, or twelve with hints, and none while all are fresh', async ({
  site,
  reconciler,
  nodeClock,
}) => {
  const { simulated, node } = site
  const vmids = Array.from({ length: 14 }, (_, index) => 500 + index)
  for (const vmid of vmids) simulated.addMachine(vmid)
  async function inspected(timing = UNHURRIED) {
    nodeClock.skip(60_000)
    const sent = simulated.requests.length
    await reconciler.round(node, timing)
    const paths = simulated.requests.slice(sent).map(({ path }) => path)
    return paths.flatMap((path) => /qemu\/(\d+)\//.exec(path)?.[1] ?? []).map(Number)
  }

  const first = [await inspected(), await inspected(), await inspected(), await inspected()]
  expect(first).toEqual([0, 3, 6, 9].map((at) => vmids.slice(at, at + 3)))
  for (const vmid of vmids.slice(0, 11)) simulated.editMachine(vmid, { config: { cores: '7' } })
  expect(await inspected()).toEqual([...vmids.slice(0, 9), 512, 513])
  expect(await inspected()).toEqual([509, 510])
  expect(await inspected()).toEqual([])
  expect(await inspected({ ...UNHURRIED, inspect: 0 })).toEqual([511, 500, 501])
})

test('in a rush, routine inspections and meters wait, and a hint is still followed', async ({
  panel,
  site,
  reconciler,
  hurry,
}) => {
  const { db, drivers, queue } = panel.services
  const { simulated, node } = site
  const [quiet, changed] = [await site.install(), await site.install()]
  const driver = await drivers.forNode(node.id)
  const outlineOf = async ({ vmid }) => (await driver.survey()).outlines.get(vmid)
  // The survey lags, and its catching up would be a hint.
  const { cpu, memory, disk } = quiet.limits
  await expect.poll(() => outlineOf(quiet)).toBe([cpu, memory, disk].join())
  await reconciler.round(node)
  const rush = vi.spyOn(queue.rush, 'isOn', 'get').mockReturnValue(true)
  onTestFinished(() => rush.mockRestore())
  await db.query
    .updateTable('server_readings')
    .set({ watched_until: new Date(0) })
    .execute()
  // A round that began before all this is over by then.
  await expect.poll(() => rush.mock.calls.length).toBeGreaterThan(3)
  const sent = simulated.requests.length
  const wasAsked = (part: string) =>
    simulated.requests.slice(sent).some(({ path }) => path.includes(`/${quiet.vmid}/${part}`))

  hurry({ inspect: 0, meter: 0, survey: 0, watch: 50 })
  simulated.editMachine(changed.vmid, { config: { cores: '8' } })
  await expect.poll(() => reconciler.log('correct')).not.toEqual([])
  expect(wasAsked('config')).toBe(false)

  rush.mockReturnValue(false)
  await expect.poll(() => wasAsked('firewall')).toBe(true)
})
