import { deleteWebhook, listWebhooks } from '@berth/contracts'
import type { Page } from '@playwright/test'
import { Webhook } from 'standardwebhooks'
import {
  ADMIN,
  addServer,
  addUser,
  expect,
  expectAccessible,
  expectUsableAnywhere,
  signIn,
  test as base,
  unique,
} from './support/index.ts'
import { Receiver } from './support/receiver.ts'
import {
  button,
  chooseByKeyboard,
  clipboardText,
  confirm,
  field,
  follow,
  pickFromMenu,
  pressEnter,
  rowOf,
} from './support/screens.ts'

const test = base.extend<{ receiver: Receiver; forbidden: Receiver }>({
  // The panel allows only 127.0.0.1.
  async forbidden({ panel: _ }, provide) {
    const receiver = await new Receiver().start('127.0.0.2')
    await provide(receiver)
    receiver.stop()
  },

  async receiver({ admin }, provide) {
    const receiver = await new Receiver().start()
    await provide(receiver)
    // After a failure, the shared panel must not go on calling a port that is no longer ours.
    const left = await admin.call(listWebhooks, { query: { 'filter[*]': receiver.url } })
    for (const { id } of left.data) await admin.call(deleteWebhook, { params: { webhook: id } })
    receiver.stop()
  },
})

async function takeSecret(page: Page): Promise<string> {
  const card = page.getByRole('region', { name: 'Your new signing secret' })
  await pressEnter(button(card, 'Copy the secret'))
  await expect(card).toContainText('Copied')
  const secret = await clipboardText(page)
  await pressEnter(button(card, 'Done'))
  await expect(page.getByText(secret)).toHaveCount(0)
  return secret
}

function lastVerified({ requests }: Receiver, secret: string): unknown {
  const { body, headers } = requests.at(-1)!
  return new Webhook(secret).verify(body, headers)
}

test('an admin connects a receiver by keyboard, mends it, and looks after it', async ({
  page,
  context,
  admin,
  receiver,
  forbidden,
  consoleErrors,
}) => {
  consoleErrors.allow(422)
  const name = unique('<b>billing')
  const panel = page.getByRole('dialog')
  const log = page.getByRole('table', { name: 'Deliveries' })
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await signIn(page, ADMIN)
  await page.goto('/admin/webhooks')

  const secret = await test.step('create', async () => {
    await pressEnter(page.getByRole('link', { name: 'Create webhook' }).first())
    await expect(field(page, 'Address')).toBeFocused()
    await page.keyboard.insertText(forbidden.url)
    await page.keyboard.press('Tab')
    await page.keyboard.insertText(name)
    await expect(field(page, 'server.installed')).toHaveAccessibleDescription(/was installed/)
    for (const key of ['Tab', 'Space', 'Enter']) await page.keyboard.press(key)
    await expect(panel.getByRole('alert')).toHaveText('Choose at least one event.')
    for (const key of ['Tab', 'Tab', 'Space', 'Enter']) await page.keyboard.press(key)
    await expect(field(page, 'Address')).toHaveAccessibleDescription(/private or reserved address/)
    await expect(field(page, 'Address')).toBeFocused()
    await page.keyboard.press('ControlOrMeta+a')
    await page.keyboard.insertText(` ${receiver.url} `)
    await page.keyboard.press('Enter')
    await expect(page.getByRole('heading', { name, level: 1 })).toBeVisible()
    await expectUsableAnywhere(page)
    return takeSecret(page)
  })

  await test.step('a test fails, and arrives when it is redelivered', async () => {
    receiver.reply = { status: 500, body: '<h1>Database is down</h1>' }
    await pressEnter(button(page, 'Send test event'))
    await expect(panel.getByRole('status')).toHaveText('Failed')
    await expect(panel.getByRole('listitem')).toHaveText([/HTTP 500.*<h1>Database is down<\/h1>/])
    await expect(panel).toContainText('"type": "webhook.test"')
    await expectAccessible(page)

    receiver.reply = { status: 200, body: '' }
    await pressEnter(button(panel, 'Redeliver'))
    await expect(panel.getByRole('status')).toHaveText('Delivered')
    await expect(panel.getByRole('listitem')).toHaveText([/HTTP 200/, /HTTP 500/])
    expect(lastVerified(receiver, secret)).toMatchObject({ type: 'webhook.test' })
    await expect(panel).toContainText(receiver.requests[0]!.headers['webhook-id']!)
    await page.keyboard.press('Escape')
    await expect(page.getByText('Healthy')).toBeVisible()
  })

  await test.step('disabled, it says why and holds events until it is resumed', async () => {
    receiver.reply = { status: 410, body: '' }
    await pressEnter(button(page, 'Send test event'))
    await expect(panel.getByRole('status')).toHaveText('Failed')
    await expect(button(panel, 'Redeliver')).toHaveAccessibleDescription(/Resume the webhook/)
    await page.keyboard.press('Escape')
    const server = await addServer(admin, await addUser(admin))
    await follow(page, 'Admin Dashboard')
    const attention = rowOf(page.getByRole('table', { name: 'Needs attention' }), name)
    await expect(attention).toContainText('Disabled')
    await pressEnter(attention.getByRole('link'))
    await expect(page.getByRole('alert')).toContainText('The receiver answered 410')
    await expect(rowOf(log, server.name)).toContainText('On hold')

    receiver.reply = { status: 200, body: '' }
    await pressEnter(button(page, 'Resume'))
    await expect(rowOf(log, server.name)).toContainText('Delivered')
  })

  await test.step('after a rotation, what failed is sent again under both secrets', async () => {
    await pickFromMenu(page, 'More actions', 'Rotate secret')
    await confirm(page, 'Rotate secret')
    const rotated = await takeSecret(page)
    expect(rotated).not.toBe(secret)
    await chooseByKeyboard(page, 'Status', 'Failed')
    await expect(page).toHaveURL(/\?state=failed$/)
    await expect(log.getByRole('link')).toHaveText(['webhook.test'])
    await pressEnter(button(page, 'Redeliver all failed'))
    await confirm(page, 'Redeliver')
    await pressEnter(button(page, 'Clear filters'))
    await expect(log.getByText('Delivered')).toHaveCount(3)
    expect(lastVerified(receiver, rotated)).toEqual(lastVerified(receiver, secret))
  })

  await test.step('edit, pause and delete', async () => {
    await pressEnter(page.getByRole('link', { name: 'Edit' }))
    await field(page, 'node.down').check()
    await pressEnter(button(panel, 'Save changes'))
    await expect(panel).toBeHidden()
    await follow(page, 'Webhooks')
    const row = rowOf(page.getByRole('table', { name: 'Webhooks' }), name)
    await expect(row).toContainText('server.installed +1')
    await pickFromMenu(page, `Actions for ${name}`, 'Pause')
    await expect(row).toContainText('Paused')
    await pressEnter(row.getByRole('link', { name }))
    await pickFromMenu(page, 'More actions', 'Delete webhook')
    await confirm(page, 'Delete webhook')
    await expect(page.getByRole('heading', { name: 'Webhooks', level: 1 })).toBeVisible()
    await expect(row).toHaveCount(0)
  })
})
