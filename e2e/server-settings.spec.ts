import { addAccountSshKeys, createIso, getServer, renameServer } from '@berth/contracts'
import type { Page } from '@playwright/test'
import { publicKey } from '../api/src/features/server-settings/testing/keys.ts'
import {
  addInstalledServer,
  addUser,
  ADMIN,
  expect,
  expectUsableAnywhere,
  signIn,
  SMALL,
} from './support/index.ts'
import { test as base } from './support/own-node.ts'
import {
  button,
  choose,
  confirm,
  field,
  fill,
  follow,
  pickFromMenu,
  pressEnter,
  rowOf,
  statusOf,
} from './support/screens.ts'

const test = base.extend<{ mine: Awaited<ReturnType<typeof install>> }>({
  mine: async ({ page, admin, ownNode }, provide) => provide(await install(page, admin, ownNode)),
})

async function install(page: Page, admin, { simulator, placement }) {
  const user = await addUser(admin)
  const api = await signIn(page, user)
  const server = await addInstalledServer(admin, user, { ...placement, limits: SMALL })
  const settings = `/servers/${server.id}/settings`
  return { api, server, settings, vm: () => simulator.machines()[0] }
}

function restartNotice(page: Page) {
  return statusOf(page, 'Restart to apply')
}

test('a customer renames a server, restarts it to apply that, and reinstalls it', async ({
  page,
  simulator,
  mine: { api, server, settings, vm },
}) => {
  await page.goto(settings)
  await expect(page).toHaveURL(`${settings}/general`)
  await fill(page, { Name: 'mail', Hostname: ' mail.example.com ' })
  await page.keyboard.press('Enter')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('mail')
  expect(vm().config.name).toBe('mail.example.com')

  await page.reload()
  await pressEnter(button(page, 'Restart now'))
  await expect(restartNotice(page)).toHaveCount(0)
  expect(simulator.requests.filter(({ path }) => path.endsWith('/reboot'))).toHaveLength(1)

  await api.call(renameServer, { params: { server: server.id }, body: { name: 'post' } })
  await expect(field(page, 'Name')).toHaveValue('post')

  async function reinstall(password: string) {
    await page.goto(`${settings}/general`)
    await choose(page, 'Template', 'Ubuntu')
    await field(page, 'System password').fill(password)
    await button(page, 'Reinstall server').click()
    await expect(page.getByRole('alertdialog')).toContainText('gets Ubuntu 24.04.')
    await confirm(page, 'Erase and reinstall', 'post')
  }
  const files = { '/data': 'precious' }
  simulator.editMachine(server.vmid, { files, config: { scsi1: 'local-lvm:vm-1-disk-1,size=9G' } })
  await reinstall('Blue7~river')
  await expect(page.getByRole('alert').filter({ hasText: 'nothing was erased' })).toContainText(
    'a disk that the panel does not manage',
  )
  expect(vm()).toMatchObject({ status: 'running', files })

  simulator.editMachine(server.vmid, { config: { scsi1: null } })
  for (const password of ['Blue7_river', 'Blue7`river']) {
    const clone = simulator.faults.holdNextTask('qmclone')
    await reinstall(password)
    await expect(page.getByRole('list', { name: 'Steps' })).toContainText('Erasing the disk (done)')
    clone.release()
    await expect(page).toHaveURL(`/servers/${server.id}`)
    expect(simulator.acceptsPassword(server.vmid, password)).toBe(true)
  }
  expect(vm().files).toEqual({})
  const { data } = await api.call(getServer, { params: { server: server.id } })
  expect(data.image?.name).toBe('Ubuntu 24.04')
})

test('an admin adds an ISO, and a customer boots from it by keyboard', async ({
  page,
  newPage,
  admin,
  ownNode: { node, simulator },
  mine: { settings, vm },
}) => {
  const [installer, rescue] = simulator.isos
  await admin.call(createIso, {
    params: { node: node.id },
    body: { name: installer.name, file_name: installer.fileName },
  })
  const office = await newPage()
  await signIn(office, ADMIN)
  await office.goto(`/admin/nodes/${node.id}`)
  await follow(office, 'ISOs')
  await office.getByRole('link', { name: 'Add ISO' }).click()
  await office.getByRole('radio', { name: 'File on the node' }).check()
  await field(office, 'Name').fill('Rescue')
  await choose(office, 'File', rescue.fileName)
  await button(office, 'Add ISO').click()
  await expect(rowOf(office, 'Rescue')).toContainText('1 GiB')
  await pickFromMenu(office, `Actions for ${installer.name}`, 'Edit')
  await field(office, 'Hidden').check()
  await button(office, 'Save changes').click()
  await expect(rowOf(office, installer.name)).toContainText('Hidden')
  await expectUsableAnywhere(office)

  await page.goto(`${settings}/hardware`)
  await expect(page.getByRole('list', { name: 'ISOs' }).getByRole('listitem')).toHaveText([
    /Rescue/,
  ])
  await pressEnter(button(page, 'Mount Rescue'))
  const devices = page.getByRole('list', { name: 'Boot order' }).getByRole('listitem')
  await expect(devices).toHaveText([/Disk.*10 GiB/, /Network/, /CD drive.*Rescue/])
  expect(vm().config.ide0).toContain(rescue.fileName)

  await pressEnter(button(page, 'Move CD drive up'))
  await page.keyboard.press('Enter')
  await pressEnter(button(page, 'Move Disk down'))
  await expect(button(page, 'Move Disk down')).toBeFocused()
  await field(page, 'Boot from Network').press('Space')
  await expect(devices).toHaveText([/CD drive/, /Network/, /Disk/])
  await follow(page, 'Network')
  await confirm(page, 'Keep editing')
  await pressEnter(button(page, 'Save boot order'))
  await expect(restartNotice(page)).toBeVisible()
  await expect(devices).toHaveText([/CD drive/, /Disk/, /Network/])
  expect(vm().pending.boot).toBe('order=ide0;scsi0')
  await expectUsableAnywhere(page)

  await button(page, 'Move Disk up').click()
  await button(page, 'Save boot order').click()
  await pressEnter(button(page, 'Boot from it'))
  await expect(page.getByText('The next start boots Rescue')).toBeVisible()
  await expect(devices).toHaveText([/CD drive/, /Disk/, /Network/])
  expect(vm().pending.boot).toBe('order=ide0;scsi0')

  await button(page, 'Unmount Rescue').click()
  await expect(devices.first()).toContainText('Empty')
  expect(vm().config.ide0).toBe('none,media=cdrom')
  await pickFromMenu(office, 'Actions for Rescue', 'Delete')
  await confirm(office, 'Delete ISO')
  await expect(rowOf(office, 'Rescue')).toHaveCount(0)
  expect(simulator.isoFiles()).toContain(rescue.fileName)
  await office.close()
})

test('a customer sets a password, and adds SSH keys however they were copied', async ({
  page,
  simulator,
  mine: { api, server, settings, vm },
}) => {
  const [saved, wrapped, exported] = [
    publicKey('laptop'),
    publicKey('token:42 ops@example.com'),
    publicKey('putty'),
  ]
  const token = publicKey('yubikey', { securityKey: true })
  await api.call(addAccountSshKeys, { body: { name: 'Laptop', public_key: saved } })
  await page.goto(`${settings}/security`)

  await pressEnter(button(page, 'Generate'))
  const password = await field(page, 'New password').inputValue()
  await pressEnter(button(page, 'Set password'))
  await expect(field(page, 'New password')).toHaveValue('')
  await expect(field(page, 'New password')).toHaveAttribute('type', 'password')
  expect(simulator.acceptsPassword(server.vmid, password)).toBe(true)

  await pressEnter(button(page, 'Add SSH keys'))
  const pasted = field(page, 'Public keys')
  await pasted.fill('-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n-----END OPENSSH PRIVATE KEY-----')
  await button(page, 'Add keys').click()
  await expect(pasted).toHaveAccessibleDescription(/private key/)
  await pasted.fill(
    [
      token,
      '',
      wrapped.slice(0, 50),
      wrapped.slice(50),
      '---- BEGIN SSH2 PUBLIC KEY ----',
      'Comment: "putty"',
      exported.split(' ')[1],
      '---- END SSH2 PUBLIC KEY ----',
    ].join('\r\n'),
  )
  await choose(page, 'From your account', 'Laptop')
  await page.keyboard.press('Escape')
  await expectUsableAnywhere(page)
  await button(page, 'Add keys').click()
  const keys = page.getByRole('list', { name: 'SSH keys' }).getByRole('listitem')
  await expect(keys).toHaveText([/laptop/, /yubikey/, /token:42 ops@example.com/, /putty/])
  expect(decodeURIComponent(vm().config.sshkeys).split('\n')).toEqual([
    saved,
    token,
    wrapped,
    exported,
  ])
  await expect(restartNotice(page)).toBeVisible()
  await expectUsableAnywhere(page)

  for (const name of ['laptop', 'yubikey', 'token:42 ops@example.com', 'putty']) {
    await button(page, `Remove ${name}`).click()
    await confirm(page, 'Remove key')
    await expect(button(page, `Remove ${name}`)).toHaveCount(0)
  }
  await expect(page.getByText('This server has no SSH keys.')).toBeVisible()
  expect(vm().config.sshkeys).toBeUndefined()
})

test('with the node down each page says so, and nameservers are saved once it is back', async ({
  page,
  simulator,
  mine: { server, settings, vm },
  consoleErrors,
}) => {
  consoleErrors.allow(503)
  const comeBack = simulator.faults.goOffline()
  await page.goto(`${settings}/general`)
  await field(page, 'Hostname').fill('lost.example.com')
  await button(page, 'Save changes').click()
  await expect(page.getByRole('form').getByRole('alert')).toContainText('be reached')
  await expect(field(page, 'Hostname')).toHaveValue('lost.example.com')

  await field(page, 'Hostname').fill(server.hostname)

  const notice = page.getByRole('alert').filter({ hasText: 'only the name can be changed' })
  // The watcher notices at its next survey.
  await expect(notice).toBeVisible({ timeout: 30_000 })
  for (const [entry, heading] of [
    ['Hardware', 'Boot order'],
    ['Security', 'SSH keys'],
    ['Network', 'Nameservers'],
  ]) {
    await follow(page, entry)
    await expect(page.getByRole('heading', { name: heading })).toBeVisible()
    await expect(button(notice, 'Retry')).toBeVisible()
  }
  const retried = page.waitForRequest(/\/state$/)
  await pressEnter(button(notice, 'Retry'))
  await retried
  await expect(button(page, `Copy ${server.limits.mac_address}`)).toBeVisible()
  const nameservers = page.getByRole('textbox', { name: 'Nameserver addresses' })
  await nameservers.fill('2001:DB8:0::53, 192.0.2.53\n192.0.2.53')
  await pressEnter(button(page, 'Save nameservers'))
  await expect(page.getByRole('form').getByRole('alert')).toContainText('be reached')
  await expectUsableAnywhere(page)

  comeBack()
  await expect(notice).toHaveCount(0, { timeout: 30_000 })
  await button(page, 'Save nameservers').click()
  await expect(nameservers).toHaveValue('2001:db8::53\n192.0.2.53')
  expect(vm().config).toMatchObject({
    name: server.hostname,
    nameserver: '2001:db8::53 192.0.2.53',
  })
})
