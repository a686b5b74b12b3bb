import {
  logout,
  setServerState,
  suspendServer,
  unsuspendServer,
  updateServer,
} from '@berth/contracts'
import type { Page } from '@playwright/test'
import {
  addInstalledServer,
  addUser,
  expect,
  expectAccessible,
  expectUsableAnywhere,
  signIn,
  SMALL,
} from './support/index.ts'
import { test as base } from './support/own-node.ts'
import { button, expectConnection, follow, pickFromMenu } from './support/screens.ts'

const PASSWORD = 'Blue7~river_{"a"}?'

const test = base.extend<{ own: Awaited<ReturnType<typeof signedInOwner>> }>({
  own: async ({ page, admin, ownNode }, provide) =>
    provide(await signedInOwner(page, admin, ownNode)),
})

async function signedInOwner(page: Page, admin, { placement, simulator }) {
  const user = await addUser(admin)
  const server = await addInstalledServer(admin, user, {
    ...placement,
    limits: SMALL,
    account_password: PASSWORD,
  })
  return {
    user,
    server,
    api: await signIn(page, user),
    params: { server: server.id },
    path: `/servers/${server.id}/console`,
    typed: (kind: string) => expect.poll(() => simulator.consoles.typed(server.vmid, kind)),
    connections: () => expect.poll(() => simulator.consoles.connected(server.vmid)),
  }
}

/** The console libraries that the page has fetched so far. */
function librariesOn(page: Page) {
  const bodies: Promise<string>[] = []
  page.on('response', (reply) => {
    if (reply.url().endsWith('.js')) bodies.push(reply.text().catch(() => ''))
  })
  const marks = { novnc: 'noVNC requires', xterm: 'xterm-helper-textarea' }
  return async () => {
    const code = (await Promise.all(bodies)).join()
    return Object.keys(marks).filter((name) => code.includes(marks[name]))
  }
}

async function paste(page: Page, text: string) {
  await button(page, 'Paste').click()
  await expect(page.getByRole('dialog').getByLabel('Text')).toBeFocused()
  await page.keyboard.insertText(text)
  await button(page, 'Type it').click()
}

/** How many pixels of the canvas have the colours of the simulated label, and of its text. */
function coloursOn(page: Page) {
  return page.getByRole('application').evaluate((canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height)
    const pixels = new Uint32Array(data.buffer)
    const count = (abgr: number) => pixels.filter((pixel) => pixel === abgr).length
    return { label: count(0xff6b6609), text: count(0xffded5c9) }
  })
}

test('the graphical console draws the screen, and takes keys, pastes and Ctrl+Alt+Del', async ({
  page,
  own,
  simulator,
}) => {
  const libraries = librariesOn(page)
  await page.goto(`/servers/${own.server.id}`)
  await expect(page.getByRole('heading', { name: own.server.name })).toBeVisible()
  expect(await libraries()).toEqual([])
  await follow(page, 'Console')
  await expectConnection(page, 'Connected')
  expect(await libraries()).toEqual(['novnc'])
  const screen = page.getByRole('application', { name: 'Server screen' })
  await expect(screen).toBeFocused()
  await expect.poll(async () => (await coloursOn(page)).label).toBeGreaterThan(10_000)

  // A full stop is two dots of four pixels in the node's font.
  const before = await coloursOn(page)
  await page.keyboard.type('...')
  await expect.poll(async () => (await coloursOn(page)).text).toBe(before.text + 24)
  await page.keyboard.press('Control+c')
  await page.keyboard.type('debian\n')
  await own.typed('graphical').toBe('...\x03debian\r')

  await page.keyboard.press('Shift+Escape')
  await expect(button(page, 'Paste')).toBeFocused()
  await paste(page, 'grüß')
  await expect(page.getByRole('dialog')).toContainText('no key for: ü ß')
  await expectUsableAnywhere(page)
  await page.getByRole('dialog').getByLabel('Text').fill(`${PASSWORD}\r\necho “1+1” > /Sum\n`)
  await button(page, 'Type it').click()
  await expect.poll(() => simulator.machines()[0]?.files).toEqual({ '/Sum': '1+1\n' })
  await expectAccessible(page)

  await button(page, 'Full screen').click()
  await expect.poll(() => page.evaluate(() => document.fullscreenElement !== null)).toBe(true)
  await expect(page.getByRole('heading', { level: 1 })).toBeHidden()
  await button(page, 'Ctrl+Alt+Del').click()
  await own.typed('graphical').toMatch(/Sum\r<Ctrl\+Alt\+Del>$/)
  await paste(page, 'x')
  await own.typed('graphical').toMatch(/>x$/)
  await button(page, 'Leave full screen').click()
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible()

  await page.setViewportSize({ width: 390, height: 800 })
  await page.emulateMedia({ colorScheme: 'dark' })
  await button(page, 'Ctrl+C').click()
  await page.getByLabel('Text to type').fill('Root!')
  await page.keyboard.press('Enter')
  await own.typed('graphical').toContain('x\x03Root!\r')
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
  await expectAccessible(page)
  await pickFromMenu(page, 'More console actions', 'Show at actual size')
  await expect
    .poll(() => screen.evaluate((canvas: HTMLCanvasElement) => canvas.width))
    .toBeLessThan(390)

  await page.getByRole('radio', { name: 'Serial' }).click()
  await expect(page.getByText('login:')).toBeVisible()
  await expect(page).toHaveURL(`${own.path}?type=serial`)
  await own.connections().toBe(1)
})

test('the serial console carries text both ways, and comes back by itself', async ({
  page,
  own,
  simulator,
  consoleErrors,
}) => {
  const { vmid, hostname } = own.server
  const libraries = librariesOn(page)
  const console = page.getByRole('region', { name: 'Console' })
  simulator.editMachine(vmid, { files: { '/motd': '\x1b[38;2;255;170;0m<b>amber</b>\x1b[0m' } })
  await page.goto(`${own.path}?type=serial`)
  await expect(console).toContainText('login:')
  expect(await libraries()).toEqual(['xterm'])
  await page.keyboard.type(`debian\n${PASSWORD}\ncat /motd\n`)
  await expect(page.getByText('<b>amber</b>')).toHaveCSS('color', 'rgb(255, 170, 0)')
  await paste(page, 'echo grüß > /a\nhostname > /b\n')
  await expect
    .poll(() => simulator.machines()[0]?.files)
    .toMatchObject({ '/a': 'grüß\n', '/b': `${hostname}\n` })
  await expect(page.getByRole('textbox', { name: 'Server terminal' })).toBeFocused()
  await expectAccessible(page)

  const { columns } = simulator.consoles.size(vmid)!
  await page.setViewportSize({ width: 1000, height: 800 })
  await expect.poll(() => simulator.consoles.size(vmid)?.columns).toBeLessThan(columns)

  const greetings = page.getByText('starting serial terminal')
  simulator.consoles.drop()
  await expect(greetings).toHaveCount(2)
  await button(page, 'Reconnect').click()
  await expect(greetings).toHaveCount(3)
  await page.keyboard.press('Control+b')
  await page.keyboard.press('Shift+Escape')
  await expect(button(page, 'Paste')).toBeFocused()
  await own.typed('serial').toMatch(/\/b\r.$/)

  await own.api.call(setServerState, { params: own.params, body: { state: 'restart' } })
  await expect(page.getByText('Simulated guest')).toHaveCount(2)
  await own.api.call(setServerState, { params: own.params, body: { state: 'kill' } })
  await expect(console).toContainText('This server is stopped')
  await expectConnection(page, 'Disconnected')
  await expectAccessible(page)
  await button(page, 'Start server').click()
  await expectConnection(page, 'Connected')

  consoleErrors.allow(503)
  const comeBack = simulator.faults.goOffline()
  await expect(console).toContainText("This server's node cannot be reached")
  simulator.editMachine(vmid, { config: { serial0: null } })
  await button(console, 'Retry').click()
  comeBack()
  await expect(console).toContainText('This server has no serial port', { timeout: 30_000 })
  await expectConnection(page, 'Disconnected')
})

test('suspension, sign-out and a change of owner each close an open console', async ({
  page,
  admin,
  own,
  simulator,
  consoleErrors,
}) => {
  const { params } = own
  await page.goto(own.path)
  await expectConnection(page, 'Connected')
  await admin.call(suspendServer, { params })
  await expect(page.getByRole('region', { name: 'Console' })).toHaveCount(0)
  await expect(page.getByRole('main')).toContainText('This server is suspended')
  await own.connections().toBe(0)
  await expect.poll(() => simulator.machines()[0]?.status).toBe('stopped')
  await admin.call(unsuspendServer, { params })
  await expectConnection(page, 'Connected')

  consoleErrors.allow(401)
  await own.api.call(logout, {})
  await own.connections().toBe(0)
  await expect(page).toHaveURL(/auth\/login/)

  await signIn(page, own.user)
  await page.goto(own.path)
  await expectConnection(page, 'Connected')
  // A read that is already on its way when the owner changes is still refused.
  consoleErrors.allow(404)
  await admin.call(updateServer, { params, body: { user_id: (await addUser(admin)).id } })
  await expect(page.getByText('given to another user').first()).toBeVisible()
  await own.connections().toBe(0)
  await expect(page.getByRole('region', { name: 'Console' })).toHaveCount(0)
})
