import type { Page } from '@playwright/test'
import { startTestNode, type TestNode } from '../api/src/simulator/testing/index.ts'
import { ADMIN, test as base, type Credentials, expect, expectAccessible } from './support/index.ts'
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
  submitLogin,
} from './support/screens.ts'

const CUSTOMER = { name: 'Customer A', email: 'customer@example.com', password: 'a long password' }
const SERVER = 'web-1'
const ADDRESSES = 5

async function signInByForm(page: Page, origin: string, user: Credentials) {
  await page.goto(origin)
  await submitLogin(page, user)
}

/** The overview's figures for what servers use up. */
async function expectInUse(page: Page, memory: string, disk: string, freeAddresses: number) {
  await follow(page, 'Admin Dashboard')
  await expect(
    page.getByRole('row', { name: 'second' }).getByRole('meter', { name: 'Memory allocated' }),
  ).toHaveText(new RegExp(`^${memory} of`))
  await expect(
    page.getByRole('row', { name: 'second' }).getByRole('meter', { name: 'Disk allocated' }),
  ).toHaveText(new RegExp(`^${disk} of`))
  await expect(freeAddressesTile(page)).toHaveText(String(freeAddresses))
}

function freeAddressesTile(page: Page) {
  return page.getByRole('link', { name: 'Free addresses' }).getByRole('strong')
}

const test = base.extend<{ cluster: TestNode }>({
  cluster: async ({ browserName: _ }, provide) => {
    const cluster = await startTestNode({ peers: ['second'] })
    await provide(cluster)
    await cluster.close()
  },
})

test('from an empty panel to a customer’s running server, and back', async ({
  cluster,
  page: admin,
  newPage,
  startPanel,
}) => {
  test.slow()
  const { panel } = await startPanel({ demo: false })
  const customer = await newPage()

  await test.step('an admin signs in, and is led to the set-up', async () => {
    await signInByForm(admin, panel.url, ADMIN)
    await follow(admin, 'Admin')
    const steps = admin.getByRole('region', { name: 'Get to your first server' })
    await expect(steps.getByRole('link')).toHaveText(['Add node'])
    await steps.getByRole('link').press('Enter')
    await expect(admin.getByText('pveum user token add')).toBeVisible()
  })

  await test.step('connects by keyboard, and the token waits for the certificate', async () => {
    const sent: string[] = []
    admin.on('request', (request) => sent.push(request.postData() ?? ''))
    await field(admin, 'Address').fill(`https://${cluster.host}:${cluster.port}/#v1:0:18:4`)
    await admin.keyboard.press('Tab')
    await admin.keyboard.insertText(`${cluster.tokenId}=${cluster.secret}`)
    await expect(field(admin, 'Token ID')).toHaveValue(cluster.tokenId)
    await admin.keyboard.press('Enter')

    const question = admin.getByRole('alertdialog')
    await expect(question).toContainText(cluster.fingerprint)
    expect(cluster.requests).toEqual([])
    expect(sent.join()).not.toContain(cluster.secret)
    await expectAccessible(admin)
    await pressEnter(button(question, 'Trust and connect'))
  })

  await test.step('adds both members and a location in one go', async () => {
    await expect(
      admin.getByRole('heading', { name: 'Cluster simulated, with 2 members' }),
    ).toBeVisible()
    await expect(admin.getByRole('checkbox', { name: 'Debian 13' })).toHaveCount(2)
    await field(admin, 'Location code').fill('ams-1')
    await admin.keyboard.press('Enter')
    await expect(admin.getByRole('table', { name: 'Nodes' }).getByText('Online')).toHaveCount(2)
  })

  await test.step('gives them addresses', async () => {
    await admin.getByRole('link', { name: 'Create pool' }).press('Enter')
    await field(admin.getByRole('dialog'), 'Name').fill('Public')
    await admin.keyboard.press('Enter')
    await admin.getByRole('link', { name: 'Add addresses' }).first().click()
    const form = admin.getByRole('dialog', { name: 'Add addresses' })
    await form.getByRole('radio', { name: 'A range' }).check()
    await fill(form, { Gateway: '192.0.2.1', 'First address': '192.0.2.0/29' })
    await admin.keyboard.press('Enter')
    await expect(rowOf(admin, '192.0.2.6')).toBeVisible()
  })

  await test.step('the admin adds a user', async () => {
    await follow(admin, 'Users')
    await admin.getByRole('link', { name: 'Create user' }).click()
    const form = admin.getByRole('dialog')
    await fill(form, { Name: CUSTOMER.name, 'E-mail': CUSTOMER.email, Password: CUSTOMER.password })
    await button(form, 'Create user').click()
    await expect(rowOf(admin, CUSTOMER.email)).toBeVisible()
  })

  const address = await test.step('creates a server for them, and watches its steps', async () => {
    const clone = cluster.peers[0].faults.holdNextTask('qmclone')
    await follow(admin, 'Admin Dashboard')
    await admin.getByRole('link', { name: 'Create server' }).click()
    await fill(admin, { Name: SERVER, Hostname: 'web-1.example.com' })
    await choose(admin, 'Owner', CUSTOMER.email)
    await admin.getByRole('combobox', { name: 'Template' }).click()
    await admin.getByRole('listbox').getByRole('option').first().click()
    await button(admin, 'Generate').click()
    await button(admin, 'Create server').click()

    const steps = admin.getByRole('list', { name: 'Steps' })
    await expect(steps).toContainText('(in progress)')
    clone.release()
    await expect(steps).toContainText('Starting the server (done)', { timeout: 60_000 })
    await expect(admin.getByRole('group', { name: 'State' })).toContainText('Running')
    expect(cluster.machines()).toMatchObject([
      { status: 'running', config: { name: 'web-1.example.com' } },
    ])
    const shown = await admin
      .getByRole('region', { name: 'Addresses' })
      .getByText(/\.\d+\/\d+$/)
      .innerText()
    await expectInUse(admin, '2 GiB', '20 GiB', ADDRESSES - 1)
    return shown
  })

  const state = customer.getByRole('group', { name: 'State' })

  await test.step('the user signs in, and sees it running with its address and live usage', async () => {
    await signInByForm(customer, panel.url, CUSTOMER)
    await follow(customer, 'Servers')
    await customer
      .getByRole('table', { name: 'Servers' })
      .getByRole('link', { name: SERVER })
      .click()
    await expect(state).toContainText('Running')
    await expect(customer.getByText(address, { exact: true })).toBeVisible()
    for (const [name, unit] of [
      ['CPU', /\d%$/],
      ['Memory', /\d [MG]iB$/],
    ] as const) {
      const figure = customer.getByRole('group', { name }).getByRole('strong')
      await expect(figure).toHaveText(unit)
      await expect(figure).not.toHaveText(await figure.innerText(), { timeout: 30_000 })
    }
  })

  await test.step('stops it and starts it, which the admin sees too', async () => {
    await follow(admin, 'Servers')
    await button(customer, 'Shut down').click()
    await confirm(customer, 'Shut down')
    await expect(state).toContainText('Stopped')
    await expect(rowOf(admin, SERVER)).toContainText('Stopped')
    await button(customer, 'Start').click()
    await expect(state).toContainText('Running')
    await expect(rowOf(admin, SERVER)).toContainText('Running')
    await follow(customer, 'All servers')
    await expect(rowOf(customer, SERVER)).toBeVisible()
  })

  await test.step('the admin deletes it', async () => {
    await admin.getByRole('link', { name: SERVER }).click()
    await pickFromMenu(admin, `More actions for ${SERVER}`, 'Delete server')
    await confirm(admin, 'Delete server', SERVER)
    await expect(admin.getByRole('heading', { name: 'No servers yet' })).toBeVisible()
    await expect(rowOf(customer, SERVER)).toHaveCount(0)
  })

  await test.step('its address and capacity are free again', async () => {
    expect(cluster.machines()).toEqual([])
    await expectInUse(admin, '0 B', '0 B', ADDRESSES)
    await follow(admin, 'Nodes')
    await admin.getByRole('table', { name: 'Nodes' }).getByRole('link', { name: 'second' }).click()
    await follow(admin, 'Addresses')
    await expect(rowOf(admin, address)).toContainText('Free')
  })
})
