import { expect } from 'vitest'
import { SERVER_PASSWORD, settled, test as base } from '../../testing/index.ts'
import { periodOf } from './accounting.ts'
import { collectTraffic, resetUsage } from './collect.ts'

const TIB = 2 ** 40
const THROTTLE = 'rate=0.95367431640625'

const test = base.extend({
  /** Installs a running server that has had no traffic, and has only what the test gives it. */
  metered: async ({ panel, admin, site }, provide) => {
    const { db } = panel.services
    await provide(async (limits = {}) => {
      const server = await site.install({ start_on_completion: false, limits })
      const path = `/api/client/servers/${server.id}`
      const read = () => site.owner.client.get(path)
      const set = (values) =>
        db.query.updateTable('servers').set(values).where('uuid', '=', server.uuid).execute()
      const traffic = (netin: number, netout = 0) =>
        site.simulated.setTraffic(server.vmid, { netin, netout })
      async function power(state: string) {
        await site.owner.client.ok('PATCH', `${path}/state`, { state })
        await settled(admin, server)
      }
      traffic(0)
      await power('start')
      return {
        ...server,
        read,
        set,
        traffic,
        power,
        buildPath: `/api/admin/servers/${server.uuid}/settings/build`,
        used: async () => (await read()).usages.bandwidth,
        adapter: () => site.simulated.machines()[0].config.net0,
        /** Makes a sample due, and waits until one has been counted. */
        async collect() {
          const before = (await read()).bandwidth.measured_at
          await set({ meter_tried_at: new Date(0) })
          await collectTraffic(panel.services, site.node.id)
          await expect.poll(async () => (await read()).bandwidth.measured_at).not.toBe(before)
        },
        async events() {
          const entries = await db.query
            .selectFrom('activity')
            .select('event')
            .where('server_id', '=', server.internal_id)
            .where('event', 'like', 'server.bandwidth.%')
            .orderBy('id')
            .execute()
          return entries.map(({ event }) => event.split('.').at(-1))
        },
      }
    })
  },
})

test('small amounts add up exactly, through restarts and overlapping collectors', async ({
  panel,
  site,
  metered,
  hurry,
}) => {
  const server = await metered()
  for (const round of [1, 2, 3, 4]) {
    server.traffic(round * 200_000, round * 100_000)
    await server.collect()
  }
  expect(await server.read()).toMatchObject({
    usages: { bandwidth: 1_200_000 },
    bandwidth: { inbound: 800_000, outbound: 400_000, throttled: false },
  })

  server.traffic(800_007, 400_000)
  await server.power('restart')
  expect(await server.used()).toBe(1_200_007)

  server.traffic(10, 10)
  await server.collect()
  site.simulated.editMachine(server.vmid, { status: 'stopped' })
  site.simulated.editMachine(server.vmid, { status: 'running' })
  server.traffic(30, 30)
  await server.collect()
  expect(await server.used()).toBe(1_200_087)

  hurry({ meter: 0 })
  const collectors = []
  for (let bytes = 31; bytes <= 50; bytes++) {
    server.traffic(bytes, 30)
    collectors.push(collectTraffic(panel.services, site.node.id))
    await server.used()
  }
  await Promise.all(collectors)
  server.traffic(1030, 30)
  await expect.poll(server.used).toBe(1_201_087)
  server.traffic(2030, 30)
  await server.power('kill')
  expect(await server.used()).toBe(1_202_087)
})

test('a server without a limit is never throttled, nor one with a limit of 0', async ({
  admin,
  metered,
}) => {
  const server = await metered({ bandwidth: null })
  const adapter = server.adapter()
  await server.collect()
  expect(await server.read()).toMatchObject({ bandwidth: { throttled: false } })
  expect(server.adapter()).not.toContain('rate=')

  server.traffic(9 * TIB)
  await server.collect()
  const built = await admin.ok('PATCH', server.buildPath, { bandwidth_limit: 0, backup_limit: 0 })
  expect(built).toMatchObject({
    usages: { bandwidth: 9 * TIB },
    limits: { bandwidth: null, backups: 0 },
    bandwidth: { throttled: false },
  })
  await server.collect()
  // A suspension writes the adapter again, from today's settings.
  await admin.ok('POST', `/api/admin/servers/${server.uuid}/settings/suspend`)
  await expect.poll(async () => (await server.read()).power).toBe('stopped')
  await settled(admin, server)
  expect(server.adapter()).toBe(adapter)
  expect(await server.events()).toEqual([])
})

test("the limit throttles, and a higher one or a new month brings back the template's rate", async ({
  panel,
  admin,
  site,
  metered,
}) => {
  const { db } = panel.services
  site.simulated.editMachine(site.template.vmid, {
    config: { net0: 'virtio=BC:24:11:00:00:01,bridge=vmbr0,firewall=1,mtu=1400,rate=12.5' },
  })
  const server = await metered({ bandwidth: 1000 })
  const usual = server.adapter()
  const throttled = usual.replace('rate=12.5', THROTTLE)
  expect(throttled).not.toBe(usual)
  const mails = async () => {
    const rows = await db.query.selectFrom('outbox').select('letter').execute()
    return rows.map(({ letter }) => letter.subject).filter((line) => line.includes('bandwidth'))
  }
  const warned = async () => (await site.owner.client.get('/api/client/dashboard')).counts.attention

  server.traffic(799)
  await server.collect()
  expect([await server.events(), await warned()]).toEqual([[], 0])
  server.traffic(800)
  await server.collect()
  expect([await server.events(), await warned()]).toEqual([['warning'], 1])
  server.traffic(800, 200)
  await server.collect()
  await expect.poll(server.adapter).toBe(throttled)

  const mend = site.simulated.faults.goOffline()
  await site.health('offline')
  await admin.ok('PATCH', server.buildPath, { bandwidth_limit: 2000 })
  expect(await server.read()).toMatchObject({ bandwidth: { throttled: false } })
  expect(server.adapter()).toBe(throttled)
  mend()
  await expect.poll(server.adapter).toBe(usual)

  await admin.ok('PATCH', server.buildPath, { bandwidth_usage: '2000' })
  await expect.poll(server.adapter).toBe(throttled)
  expect(await mails()).toEqual(['web-1 has used 80% of its bandwidth'])

  // As after three months of downtime, with two processes starting at once.
  await server.set({ bandwidth_period: new Date(periodOf(Date.now(), -3)) })
  await Promise.all([resetUsage(db, site.node.id), resetUsage(db, site.node.id)])
  expect(await server.read()).toMatchObject({
    usages: { bandwidth: 0 },
    bandwidth: { inbound: 0, resets_at: new Date(periodOf(Date.now(), 1)).toISOString() },
  })
  await expect.poll(server.adapter).toBe(usual)

  server.traffic(2500, 200)
  await server.collect()
  expect(await server.used()).toBe(1700)
  expect(await mails()).toHaveLength(2)
  expect((await server.events()).join(' ')).toBe(
    'warning throttle lift throttle reset lift warning',
  )
})

test('a rollback, a restore and a reinstall keep the usage and the throttle', async ({
  admin,
  site,
  metered,
}) => {
  const server = await metered({ bandwidth: 1000 })
  async function run(path: string, body = {}) {
    const data = await site.owner.client.ok('POST', `/api/client/servers/${server.id}${path}`, body)
    const { operation } = await settled(admin, server)
    expect(operation, operation.detail).toMatchObject({ state: 'succeeded' })
    return data
  }
  async function expectThrottledAt(used: number) {
    expect([await server.used(), server.adapter()]).toEqual([
      used,
      expect.stringContaining(THROTTLE),
    ])
  }
  const snapshot = await run('/snapshots', { name: 'at full speed' })
  const backup = await run('/backups', { name: 'at full speed' })

  server.traffic(1000)
  await run(`/snapshots/${snapshot.uuid}/rollback`)
  await expectThrottledAt(1000)

  server.traffic(20)
  await server.power('kill')
  await run(`/backups/${backup.uuid}/restore`, { start_on_completion: true })
  await expectThrottledAt(1020)

  server.traffic(3)
  await run('/settings/reinstall', {
    template_uuid: site.template.uuid,
    account_password: SERVER_PASSWORD,
    start_on_completion: false,
  })
  await expectThrottledAt(1023)
  await admin.ok('PATCH', server.buildPath, { bandwidth_limit: null })
  await expect.poll(server.adapter).not.toContain('rate=')
})

test('a build changes only what it names', async ({ admin, site }) => {
  const { uuid } = await site.install({ limits: { snapshots: 1, backups: 2, bandwidth: TIB } })
  const path = `/api/admin/servers/${uuid}/settings/build`
  await admin.ok('PATCH', path, [])
  const { limits } = await admin.ok('PATCH', path, { snapshot_limit: null, bandwidth_limit: TIB })
  expect(limits).toMatchObject({ snapshots: null, backups: 2, bandwidth: TIB })
  const entries = await site.owner.client.get('/api/client/activity?filter[*]=server.build')
  expect(entries).toMatchObject([{ summary: 'Changed the snapshot limit' }])
})
