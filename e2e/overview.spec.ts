import {
  getServer,
  GIB,
  listActivity,
  suspendServer,
  unsuspendServer,
  updateServerBuild,
} from '@berth/contracts'
import type { Page } from '@playwright/test'
import {
  addInstalledServer,
  addUser,
  expect,
  expectAccessible,
  signIn,
  SMALL,
} from './support/index.ts'
import { MovableClock } from './support/movable-clock.ts'
import { test } from './support/own-node.ts'
import { button, confirm, follow, rowOf, statusOf } from './support/screens.ts'

const HOUR = 3_600_000

function region(page: Page, name: string) {
  return page.getByRole('region', { name, exact: true })
}

test('traffic, throttling, power and status show in a second browser without a reload', async ({
  page,
  newPage,
  admin,
  consoleErrors,
  ownNode: { simulator, placement },
}) => {
  const user = await addUser(admin)
  const limits = { ...SMALL, bandwidth: 10 * GIB }
  const server = await addInstalledServer(admin, user, { ...placement, limits })
  const params = { server: server.id }
  const adapter = () => simulator.machines()[0]?.config.net0
  const other = await newPage()
  await Promise.all([signIn(page, user), signIn(other, user)])
  await Promise.all([page.goto(`/servers/${server.id}`), other.goto('/')])
  const cards = region(other, 'Your servers')
  await expect(cards.getByRole('meter', { name: 'Memory' })).toContainText(/MiB of 1 GiB/)

  simulator.setTraffic(server.vmid, { netin: 6 * GIB, netout: 2.5 * GIB })
  await button(page, 'Shut down').click()
  await confirm(page, 'Shut down')
  await expect(cards).toContainText('Stopped')
  await expect(cards.getByRole('meter', { name: 'Memory' })).toHaveText('Memory1 GiB')
  await expect(cards.getByRole('meter', { name: 'Bandwidth' })).toContainText('8.5 GiB of 10 GiB')
  await expect(other.getByText(`${server.name} has used 85% of its bandwidth`)).toBeVisible()
  await expect(region(page, 'Bandwidth')).toContainText(/Inbound6 GiB.*Outbound2.5 GiB/)
  await expectAccessible(other)

  await other.getByRole('link', { name: 'All servers' }).click()
  const row = rowOf(other.getByRole('table', { name: 'Servers' }), server.name)
  await button(page, 'Start').click()
  await expect(row).toContainText('Running')
  simulator.setTraffic(server.vmid, { netin: GIB, netout: GIB })
  await button(page, 'Shut down').click()
  await confirm(page, 'Shut down')
  await expect(row).toContainText('10.5 GiB of 10 GiB, throttled')
  const notice = page.getByRole('alert').filter({ hasText: 'has reached its bandwidth limit' })
  await expect(notice).toContainText(/slowed to 1 MB\/s until \w+ \d+, \d{4}/)
  await expect.poll(adapter).toContain('rate=0.95367431640625')
  // Or the button would change colour while its contrast is measured.
  await expect(button(page, 'Start')).toBeEnabled()
  await expectAccessible(page)

  await admin.call(updateServerBuild, { params, body: { bandwidth_limit: 100 * GIB } })
  await expect(notice).toHaveCount(0)
  await expect(row).toContainText('10.5 GiB of 100 GiB')
  await expect.poll(adapter).not.toContain('rate=')

  // A reading that is already on its way when the status changes is refused.
  consoleErrors.allow(409)
  await admin.call(suspendServer, { params })
  await expect(row).toContainText('Suspended')
  await expect(page.getByText('This server is suspended.').first()).toBeVisible()
  await admin.call(unsuspendServer, { params })
  await expect(row).toContainText('Running')
  await expect(page.getByRole('group', { name: 'State', exact: true })).toContainText('Running')
})

test('graphs read out by pointer and keys, keep their timeframe, and outlive an outage', async ({
  page,
  admin,
  consoleErrors,
  nodeClock,
  ownNode: { simulator, placement },
}) => {
  const user = await addUser(admin)
  const server = await addInstalledServer(admin, user, { ...placement, limits: SMALL })
  nodeClock.skip(30 * HOUR)
  await signIn(page, user)
  const release = simulator.faults.hang(/rrddata/)
  await page.goto(`/servers/${server.id}`)
  const history = region(page, 'History')
  const network = history.getByRole('slider', { name: 'Network history' })
  const waiting = await history.boundingBox()
  release()
  await expect(history.getByRole('slider')).toHaveCount(4)
  expect((await history.boundingBox())?.height).toBe(waiting?.height)
  await expect(network).toHaveAccessibleDescription(/In [\d.]+ KiB\/s average, peak [\d.]+ KiB\/s/)

  await history.getByRole('radio', { name: 'Hour' }).focus()
  await page.keyboard.press('ArrowRight')
  await expect(page).toHaveURL(/timeframe=day$/)
  await page.keyboard.press('ArrowRight')
  await expect(page).toHaveURL(/timeframe=week$/)
  await page.reload()
  await expect(network).toHaveAttribute('aria-valuemax', String(7 * 24 - 1))
  await network.press('Home')
  await expect(network).toHaveAttribute('aria-valuetext', /In no data, Out no data/)
  await network.press('End')
  await network.press('ArrowLeft')
  await expect(network).toHaveAttribute('aria-valuenow', '166')
  await expect(network).toHaveAttribute('aria-valuetext', /[AP]M, In [\d.]+ KiB\/s, Out [\d.]+/)
  await history.getByRole('slider', { name: 'CPU history' }).hover()
  await expect(network).toHaveAttribute('aria-valuenow', /^8[34]$/)
  await expectAccessible(page)

  consoleErrors.allow(503)
  const mend = simulator.faults.goOffline()
  await history.getByRole('radio', { name: 'Month' }).click()
  await expect(history).toContainText("This server's node cannot be reached.")
  await expect(region(page, 'Bandwidth')).toContainText('no limit')
  const retried = page.waitForRequest(/history\?timeframe=month/)
  await button(history, 'Retry').click()
  await retried
  await page.getByRole('link', { name: 'All servers' }).click()
  const unknown = statusOf(page, `${server.name} is unknown`)
  await expect(button(unknown, 'Retry')).toBeVisible()
  await follow(page, 'Dashboard')
  await expect(region(page, 'Your servers')).toContainText('Unknown')
  await expect(button(unknown, 'Retry')).toBeVisible()
  await page.goBack()
  await page.goBack()
  const vitals = page.getByRole('alert').filter({ hasText: 'Failed to fetch server status' })
  await expect(button(vitals, 'Retry')).toBeVisible()
  mend()
  await expect(network).toHaveAttribute('aria-valuemax', String(30 * 6 - 1))
})

test.describe('at UTC+05:30', () => {
  const zone = 'Asia/Kolkata'
  const year = new Date().getUTCFullYear() + 1
  const utc = (time: string) => new Date(`${year}-${time}:00Z`)
  let host: MovableClock
  test.use({ timezoneId: zone })
  test.beforeEach(() => (host = new MovableClock()))
  test.afterEach(() => host.dispose())

  test('bandwidth resets once, at 00:00 UTC, which is shown as 05:30', async ({
    page,
    startPanel,
  }) => {
    host.set(utc('01-31T18:00'))
    const { panel, admin } = await startPanel({ env: { TZ: zone, ...host.env } })
    const user = await addUser(admin)
    const server = await addInstalledServer(admin, user, { start_on_completion: false })
    const params = { server: server.id }
    const use = (bytes: number) =>
      admin.call(updateServerBuild, { params, body: { bandwidth_usage: bytes } })
    const read = async () => (await admin.call(getServer, { params })).data

    /** A sample is taken after the check for a new month, so it shows that the check has run. */
    async function usageAt(time: string) {
      host.set(utc(time))
      await page.clock.setSystemTime(utc(time))
      const measuredAt = async () => Date.parse((await read()).bandwidth.measured_at ?? '') || 0
      await expect
        .poll(measuredAt, { intervals: [100] })
        .toBeGreaterThanOrEqual(utc(time).getTime())
      return (await read()).usages.bandwidth
    }

    await use(7 * GIB)
    const api = await signIn(page, user, panel.url)
    await page.goto(`${panel.url}/servers/${server.id}`)
    const card = region(page, 'Bandwidth')
    await expect(card).toContainText(new RegExp(`7 GiB.*ResetsFeb 1, ${year}, 5:30\\sAM`))

    expect(await usageAt('01-31T18:30')).toBe(7 * GIB)
    expect(await usageAt('01-31T23:57')).toBe(7 * GIB)
    expect(await usageAt('02-01T00:00')).toBe(0)
    await expect(card).toContainText(new RegExp(`0 B, no limit.*ResetsMar 1, ${year}, 5:30\\sAM`))
    await use(GIB)
    expect(await usageAt('02-01T01:00')).toBe(GIB)

    const resets = await api.call(listActivity, { query: { 'filter[*]': 'bandwidth.reset' } })
    expect(resets.data).toHaveLength(1)
    await page.goto(`${panel.url}/`)
    await expect(rowOf(page, 'Reset the bandwidth usage').locator('time')).toHaveAttribute(
      'title',
      new RegExp(`Feb 1, ${year}, 5:30\\sAM`),
    )
  })
})
