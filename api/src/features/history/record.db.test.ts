import { expect, vi } from 'vitest'
import { test } from '../../testing/index.ts'
import { recordAverages } from './record.ts'
import { recordedHistory } from './recorded.ts'

const MINUTE = 60_000
const DAY = 24 * 60 * MINUTE

test('a node without history gets graphs from its totals', async ({
  panel,
  admin,
  site,
  hurry,
}) => {
  const { services } = panel
  const server = await site.install()
  const { id } = await services.db.query.selectFrom('servers').select('id').executeTakeFirst()
  const rows = () => services.db.query.selectFrom('server_averages').selectAll().execute()
  hurry({ history: 0, sample: 1000 * DAY })

  const driver = await services.drivers.forNode(site.node.id)
  const totals = vi.fn()
  Object.assign(driver.statistics, { keepsHistory: false, totals })
  // The start of a step of every timeframe.
  const start = Math.floor(Date.now() / DAY - 2) * DAY
  await services.db.query
    .updateTable('servers')
    .set({ machine_made_at: new Date(start) })
    .execute()
  async function at<T>(minutes: number, act: () => Promise<T>) {
    vi.setSystemTime(start + minutes * MINUTE)
    return act().finally(() => vi.useRealTimers())
  }
  function sample(minutes: number, units: number, run = 'first') {
    const figures = {
      cpuSeconds: 30 * units,
      networkIn: 6000 * units,
      networkOut: 600 * units,
      diskRead: 60 * units,
      diskWrite: 0,
    }
    totals.mockImplementation(async ([{ vmid }]) => {
      return new Map([[vmid, { run, cores: 2, memoryUsed: 2 ** 30, ...figures }]])
    })
    return at(minutes, () => recordAverages(services, site.node.id))
  }
  async function graph(minutes: number, timeframe: string) {
    const { points } = await at(minutes, () => recordedHistory(services.db, id, timeframe, start))
    const known = points.filter((point) => point.network_in !== null)
    return known.map((point) => [(Date.parse(point.time) - start) / MINUTE, point.network_in])
  }

  await sample(0, 0)
  await sample(1, 1)
  // Two processes at once, from the same sample.
  const answer = totals.getMockImplementation()
  totals.mockImplementationOnce(async (machines) => {
    await sample(2.5, 4)
    vi.setSystemTime(start + 2.6 * MINUTE)
    return answer(machines)
  })
  await at(2.5, () => recordAverages(services, site.node.id))
  await sample(3, 4)
  expect(await graph(3, 'hour')).toEqual([
    [0, 100],
    [1, 200],
    [2, 100],
  ])
  expect(await graph(3, 'month')).toEqual([[0, 133]])

  // Neither a restart nor a long pause is drawn.
  await sample(4, 9, 'second')
  await sample(5, 10, 'second')
  await sample(61, 20, 'second')
  await sample(62, 25, 'second')
  expect(await graph(62, 'hour')).toEqual([
    [2, 100],
    [4, 100],
    [61, 500],
  ])
  expect(await graph(62, 'day')).toEqual([
    [0, 125],
    [60, 500],
  ])
  // The minute 61 has taken the place of the minute 0.
  expect((await rows()).filter(({ timeframe }) => timeframe === 'hour')).toHaveLength(4)
  expect(await graph(200, 'hour')).toEqual([])

  const month = await site.owner.client.get(
    `/api/client/servers/${server.id}/history?timeframe=month`,
  )
  expect([month.step, month.points.length]).toEqual([14_400, 180])
  expect(month.points.find((point) => point.cpu_used !== null)).toMatchObject({
    // The last minute, at 125%, counts as full.
    cpu_used: 0.45,
    memory_used: 2 ** 30,
    network_in: 200,
    network_out: 20,
    disk_read: 2,
    disk_write: 0,
  })

  await admin.send('DELETE', `/api/admin/servers/${server.uuid}?no_purge=1`)
  expect(await rows()).toEqual([])
})
