import {
  createConsoleSession,
  createCoterm,
  getNode,
  listCoterms,
  suspendServer,
  updateCoterm,
} from '@berth/contracts'
import { runBerth } from '../api/src/testing/run-berth.ts'
import {
  addInstalledServer,
  addUser,
  ADMIN,
  expect,
  expectAccessible,
  expectUsableAnywhere,
  signIn,
  SMALL,
  unique,
} from './support/index.ts'
import { test as base } from './support/own-node.ts'
import {
  button,
  choose,
  confirm,
  expectConnection,
  field,
  follow,
  pickFromMenu,
  pressEnter,
  rowOf,
} from './support/screens.ts'

type StartGateway = (
  env: Record<string, string>,
) => Promise<{ port: number; stop(): Promise<unknown> }>

const test = base.extend<{ startGateway: StartGateway }>({
  startGateway: async ({ browserName: _ }, provide) => {
    const processes: ReturnType<typeof runBerth>[] = []
    await provide(async (env) => {
      const process = runBerth('coterm', {
        BERTH_COTERM_HOST: '127.0.0.1',
        BERTH_COTERM_PORT: '0',
        ...env,
      })
      processes.push(process)
      return {
        port: Number(new URL(await process.url()).port),
        stop: () => process.stop('SIGTERM'),
      }
    })
    await Promise.all(processes.map((process) => process.stop('SIGKILL')))
  },
})

test('an admin creates a coterm, starts it with the command shown, and retires it', async ({
  page,
  admin,
  ownNode: { node },
  startGateway,
}) => {
  const name = unique('edge')
  const panel = page.getByRole('dialog')
  const card = page.getByRole('region', { name: `Start ${name}` })
  const cotermOfNode = async () =>
    (await admin.call(getNode, { params: { node: node.id } })).data.coterm_id
  await signIn(page, ADMIN)
  await page.goto('/admin/coterms')
  await pressEnter(page.getByRole('link', { name: 'Create coterm' }).first())
  await expect(field(panel, 'Name')).toBeFocused()
  await page.keyboard.type(name)
  await page.keyboard.press('Tab')
  await page.keyboard.type('https://edge.example.com/')
  await page.keyboard.press('Tab')
  await expect(field(panel, 'Port')).toHaveValue('443')
  await expect(panel.getByRole('switch', { name: 'TLS' })).toBeChecked()
  await field(panel, 'FQDN').fill(' http://Edge.Example.com:2115 ')
  await page.keyboard.press('Enter')

  await expect(rowOf(page, name)).toContainText(/edge\.example\.com:2115.*Not started/)
  const command = await card.getByText('berth coterm').innerText()
  const variables = [...command.matchAll(/(\w+)='?([^'\s]+)/g)].map(([, key, value]) => [
    key,
    value,
  ])
  await startGateway(Object.fromEntries(variables))
  await expect(rowOf(page, name)).toContainText('Online')
  await expectUsableAnywhere(page)
  await pressEnter(button(card, 'Done'))
  await expect(card).toHaveCount(0)

  await pressEnter(page.getByRole('link', { name }))
  await choose(page, 'Nodes', node.name)
  await page.keyboard.press('Escape')
  await button(panel, 'Save changes').click()
  await expect(panel).toHaveCount(0)
  const [{ id }] = (await admin.call(listCoterms, { query: { 'filter[name]': name } })).data
  expect(await cotermOfNode()).toBe(id)
  await button(page, `Actions for ${name}`).click()
  await expect(page.getByRole('menuitem', { name: 'Delete' })).toBeDisabled()
  await page.getByRole('menuitem', { name: 'Regenerate token' }).click()
  await confirm(page, 'Regenerate token')
  await expect(card.getByText('berth coterm')).not.toHaveText(command)
  await expect(rowOf(page, name)).toContainText('Not started')

  await page.goto(`/admin/nodes/${node.id}/settings/general`)
  await expect(page.getByRole('combobox', { name: 'Coterm' })).toContainText(name)
  await page.getByRole('combobox', { name: 'Coterm' }).click()
  await page.getByRole('option', { name: 'None' }).click()
  await button(page, 'Save changes').click()
  await expect.poll(cotermOfNode).toBeNull()

  await page.goto('/admin/coterms')
  await pickFromMenu(page, `Actions for ${name}`, 'Delete')
  await confirm(page, 'Delete coterm')
  await expect(rowOf(page, name)).toHaveCount(0)
})

test("both consoles work through a coterm, in the panel and on the gateway's own page", async ({
  page,
  context,
  panel,
  admin,
  ownNode: { node, placement, simulator },
  startGateway,
  consoleErrors,
}) => {
  const user = await addUser(admin)
  const server = await addInstalledServer(admin, user, { ...placement, limits: SMALL })
  const typed = (kind) => expect.poll(() => simulator.consoles.typed(server.vmid, kind))
  const sockets: string[] = []
  page.on('websocket', (socket) => sockets.push(socket.url()))
  const owner = await signIn(page, user)
  // Opened first, so that this page's security policy does not know the coterm.
  await page.goto(`/servers/${server.id}`)

  const fields = { name: unique('edge'), fqdn: '127.0.0.1', is_tls_enabled: false }
  const { data: coterm } = await admin.call(createCoterm, { body: fields })
  const change = (changes) =>
    admin.call(updateCoterm, { params: { coterm: coterm.id }, body: { ...fields, ...changes } })
  const env = { BERTH_URL: panel.url, BERTH_COTERM_TOKEN: `${coterm.token_id}|${coterm.token}` }
  const gateway = await startGateway(env)
  await change({ port: gateway.port, node_ids: [node.id] })

  await follow(page, 'Console')
  await expect(page.getByRole('application', { name: 'Server screen' })).toBeFocused()
  await page.keyboard.type('debian')
  await button(page, 'Ctrl+Alt+Del').click()
  await typed('graphical').toBe('debian<Ctrl+Alt+Del>')
  await page.getByRole('radio', { name: 'Serial' }).click()
  await expect(page.getByText('login:')).toBeVisible()
  await page.getByRole('textbox', { name: 'Server terminal' }).pressSequentially('debian\n')
  await expect(page.getByText('Password:')).toBeVisible()
  await expect.poll(() => simulator.consoles.size(server.vmid)?.columns).toBeGreaterThan(80)

  consoleErrors.allow(/WebSocket connection to .* failed/)
  await gateway.stop()
  await expect(page.getByText('The console gateway is not available')).toBeVisible()
  await expectAccessible(page)
  await startGateway({ ...env, BERTH_COTERM_PORT: String(gateway.port) })
  await button(page, 'Reconnect').click()
  await expectConnection(page, 'Connected')
  expect([...new Set(sockets)]).toEqual([`ws://127.0.0.1:${gateway.port}/ws`])

  // Berth's gateway stands in for Convoy's here, since it has the same entry.
  await change({ software: 'convoy' })
  await button(page, 'Reconnect').click()
  const opening = context.waitForEvent('page')
  await pressEnter(button(page, 'Open console'))
  const own = await opening
  await expect(own.getByRole('status')).toHaveText('Connected')
  await own.keyboard.type('é!')
  await typed('serial').toMatch(/é!$/)

  const params = { server: server.id }
  const { data } = await owner.call(createConsoleSession, { params, body: { type: 'novnc' } })
  await own.goto(`http://${data.fqdn}:${data.port}/?type=novnc&token=${data.token}`)
  await expect(own.locator('canvas')).toBeFocused()
  await own.keyboard.type('x')
  await typed('graphical').toMatch(/x$/)
  await own.keyboard.press('Shift+Escape')
  await expect(own.getByRole('banner')).toBeFocused()
  await expectAccessible(own)
  await admin.call(suspendServer, { params })
  await expect(own.getByRole('status')).toContainText('Closed (suspended)')
})
