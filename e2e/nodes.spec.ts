import { createLocation, getNode, GIB, listNodes } from '@berth/contracts'
import {
  addInstalledServer,
  ADMIN,
  addUser,
  expect,
  expectAccessible,
  signIn,
  unique,
} from './support/index.ts'
import { test } from './support/own-node.ts'
import { button, choose, confirm, field, fill, follow, rowOf, statusOf } from './support/screens.ts'

test.beforeEach(({ page }) => signIn(page, ADMIN))

test('a node is added by hand, after a connection test that pins its certificate and reads its size', async ({
  page,
  admin,
  simulator,
}) => {
  const name = unique('node')
  const { data: location } = await admin.call(createLocation, {
    body: { short_code: unique('site') },
  })
  await page.goto('/admin/nodes/new')
  await page.getByRole('link', { name: 'Add by hand' }).click()
  await choose(page, 'Location', location.short_code)
  await fill(page, {
    Name: name,
    FQDN: simulator.host,
    Port: String(simulator.port),
    'Name in Proxmox': simulator.nodeName,
    'Token ID': simulator.tokenId,
    'Token secret': simulator.secret,
    'VM storage': simulator.vmStorage,
    'Backup storage': simulator.backupStorage,
    'Network bridge': 'vmbr9',
    Disk: '500',
  })

  await button(page, 'Test connection').click()
  await expect(page.getByText('The certificate is not trusted', { exact: true })).toBeVisible()
  await expect(page.getByText(simulator.fingerprint, { exact: true })).toBeVisible()
  expect(simulator.requests, 'the token goes to no node that is not trusted').toEqual([])
  await expectAccessible(page)

  await button(page, 'Pin this certificate').click()
  await expect(button(page, 'Test connection')).toBeFocused()
  await expect(statusOf(page, 'not ready')).toContainText('vmbr9')
  await expect(field(page, 'Fingerprint')).toHaveValue(simulator.fingerprint)

  await field(page, 'Network bridge').fill(simulator.bridge)
  await expect(page.getByText('The settings have changed since the last test.')).toBeVisible()
  await button(page, 'Test connection').click()
  await expect(page.getByText('Connected and ready for servers')).toBeVisible()
  await button(page, 'Add node').click()

  await expect(page.getByRole('heading', { level: 1 })).toHaveText(name)
  await expect(page.getByRole('group', { name: 'Status' })).toContainText('Online', {
    timeout: 30_000,
  })
  await expect(page.getByRole('main').getByText('Simulated', { exact: true })).toBeVisible()
  await expectAccessible(page)
  const { data } = await admin.call(listNodes, { query: { 'filter[name]': name } })
  expect(data).toMatchObject([
    {
      location_id: location.id,
      verify_tls: false,
      tls_fingerprint: simulator.fingerprint,
      memory: simulator.memoryBytes,
      disk: 500 * GIB,
    },
  ])
})

test('settings keep the stored secret and pin, and guard what servers depend on', async ({
  page,
  admin,
  consoleErrors,
  ownNode: { simulator, node, placement },
}) => {
  consoleErrors.allow(409, 422)
  const server = await addInstalledServer(admin, await addUser(admin), {
    ...placement,
    limits: { cpu: 1, memory: 4 * GIB, disk: 10 * GIB },
  })
  await page.goto(`/admin/nodes/${node.id}/settings`)
  await expect(page).toHaveURL(/settings\/general$/)

  await fill(page, { Name: `${node.name}-b`, Fingerprint: '', Memory: '2' })
  await button(page, 'Save changes').click()
  await expect(field(page, 'Memory')).toHaveAccessibleDescription(/already have 4 GiB/)
  await expect(field(page, 'Name')).toHaveValue(`${node.name}-b`)

  await field(page, 'Memory overallocation').fill('150')
  await button(page, 'Save changes').click()
  await expect(page.getByText(`Saved ${node.name}-b`)).toBeVisible()
  const { data: saved } = await admin.call(getNode, { params: { node: node.id } })
  expect(saved).toMatchObject({ memory_capacity: 5 * GIB, tls_fingerprint: simulator.fingerprint })
  await button(page, 'Test connection').click()
  await expect(page.getByText('Connected and ready for servers')).toBeVisible()
  await expectAccessible(page)

  await button(page, 'Delete node').click()
  await confirm(page, 'Delete node')
  await expect(page.getByRole('alertdialog').getByRole('alert')).toContainText(server.name)
  await button(page, 'Cancel').click()

  await follow(page, 'Overview')
  await expect(page.getByRole('meter', { name: 'Memory allocated' })).toHaveText('4 GiB of 5 GiB')
})

test('an offline node says why, shows on the overview, and can be deleted', async ({
  page,
  admin,
  ownNode: { simulator, node },
}) => {
  await page.goto(`/admin/nodes?q=${node.name}`)
  await expect(rowOf(page, node.name)).toContainText('Online', { timeout: 30_000 })
  simulator.faults.goOffline()
  await expect(rowOf(page, node.name)).toContainText('Offline', { timeout: 45_000 })
  await expectAccessible(page)

  await follow(page, 'Admin Dashboard')
  const attention = page.getByRole('table', { name: 'Needs attention' })
  await expect(rowOf(attention, node.name)).toContainText('Offline')
  await expectAccessible(page)
  await attention.getByRole('link', { name: node.name }).click()
  const { data } = await admin.call(getNode, { params: { node: node.id } })
  await expect(page.getByRole('alert')).toContainText(
    `${node.name} is offline${data.health.problem}`,
  )

  await page.getByRole('link', { name: 'Check its settings' }).click()
  await field(page, 'Port').fill('8006')
  await button(page, 'Delete node').click()
  await confirm(page, 'Delete node')
  await expect(page).toHaveURL('/admin/nodes')
  expect((await admin.send(getNode, { params: { node: node.id } })).status()).toBe(404)
})

test('an id that is not a positive integer loads no node', async ({ page }) => {
  const asked: string[] = []
  page.on('request', (request) => asked.push(new URL(request.url()).pathname))

  for (const id of ['0', '-1', '1.5', 'pve']) {
    await page.goto(`/admin/nodes/${id}/templates`)
    await expect(page.getByRole('heading', { name: '404' })).toBeVisible()
  }

  expect(asked.filter((path) => path.startsWith('/api/admin/nodes'))).toEqual([])
})
