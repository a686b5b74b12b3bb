import { getAccount, listUsers } from '@berth/contracts'
import { linkIn, startMailbox } from '../api/src/features/mail/testing/mailbox.ts'
import { freePort } from '../scripts/lib/processes.ts'
import { run } from './delivery/checkout.ts'
import {
  addUser,
  ADMIN,
  CHECKOUT,
  expect,
  expectAccessible,
  signIn,
  test,
  unique,
} from './support/index.ts'
import { button, clipboardText, field, fill } from './support/screens.ts'

test('an invited user chooses a password, forgets it, and gets back in by mail', async ({
  page,
  newPage,
  startPanel,
  consoleErrors,
}) => {
  consoleErrors.allow(410)
  const mailbox = await startMailbox()
  const port = String(await freePort())
  const { panel, admin } = await startPanel({
    demo: false,
    env: { ...mailbox.env, BERTH_PORT: port, BERTH_URL: `http://127.0.0.1:${port}` },
  })
  const email = 'customer@example.com'
  async function mailedLink(count: number) {
    await expect.poll(() => mailbox.mailTo(email).length).toBe(count)
    return linkIn(mailbox.mailTo(email).at(-1))
  }

  try {
    await signIn(page, ADMIN, panel.url)
    await page.goto(`${panel.url}/admin/users/new`)
    await fill(page, { Name: 'Customer', 'E-mail': email })
    await button(page.getByRole('dialog'), 'Create user').click()
    await expect(page.getByRole('row', { name: email })).toContainText('No password')
    const invitation = await mailedLink(1)

    const customer = await newPage({ viewport: { width: 390, height: 800 }, colorScheme: 'dark' })
    const sent: string[] = []
    customer.on('request', (request) => sent.push(request.headers().referer ?? ''))
    await customer.setContent(mailbox.mailTo(email)[0]!.html!)
    await customer.getByRole('link', { name: 'Choose a password' }).click()
    await expect(field(customer, 'New password')).toBeFocused()
    await expectAccessible(customer)
    await customer.keyboard.type('first password')
    await customer.keyboard.press('Enter')
    await expect(customer.getByRole('heading', { name: 'Password set' })).toBeVisible()
    await expect(page.getByRole('row', { name: email })).not.toContainText('No password')
    const [user] = (await admin.call(listUsers, { query: { 'filter[email]': email } })).data
    expect(user?.email_verified_at).not.toBeNull()
    expect(sent.join() + panel.log).not.toContain(new URL(invitation).hash.slice(1))

    await customer.reload()
    await expect(customer.getByRole('heading', { name: 'This link does not work' })).toBeVisible()
    await customer.getByRole('link', { name: 'Get a new link' }).click()
    await field(customer, 'E-mail').fill(' Customer@Example.com')
    await expectAccessible(customer)
    await customer.keyboard.press('Enter')
    await expect(customer.getByRole('heading', { name: 'Check your mail' })).toBeVisible()

    // The admin's link replaces the one that the customer has open.
    await customer.goto(await mailedLink(2))
    await field(customer, 'New password').fill('never saved')
    await page.getByRole('link', { name: 'Customer' }).click()
    await button(page, 'Mail a link').click()
    const newest = await mailedLink(3)
    await button(customer, 'Set password').click()
    await expect(customer.getByRole('heading', { name: 'This link does not work' })).toBeVisible()

    await customer.goto(newest)
    await field(customer, 'New password').fill('second password')
    await button(customer, 'Set password').click()
    await customer.getByRole('link', { name: 'Sign in' }).click()
    await expect(customer.getByRole('heading', { name: 'Sign in' })).toBeVisible()
    await fill(customer, { 'E-mail': email, Password: 'second password' })
    await customer.keyboard.press('Enter')
    await expect(customer).toHaveURL(`${panel.url}/`)
  } finally {
    await mailbox.close()
  }
})

test('the built command sends a test mail, and leaves a running embedded database alone', async ({
  panel,
}) => {
  const mailbox = await startMailbox()
  const berth = (...args: string[]) =>
    run(process.execPath, ['scripts/bin.js', ...args], {
      cwd: CHECKOUT,
      env: { ...mailbox.env, BERTH_DATA_DIR: panel.dataDir },
    })
  await berth('mail', 'test', 'ops@example.com').finally(() => mailbox.close())
  expect(mailbox.mailTo('ops@example.com')).toHaveLength(1)
  await expect(berth('user', 'reset-password', ADMIN.email)).rejects.toThrow('Stop the panel')
})

test('without mail, a visitor is sent to the provider, whose admin copies a link', async ({
  page,
  context,
  newPage,
}) => {
  await page.goto('/auth/login')
  await page.getByRole('link', { name: 'Forgot password?' }).click()
  await expect(page.getByText('Ask your provider for a link')).toBeVisible()

  const email = `${unique('invited')}@example.com`
  const api = await signIn(page, ADMIN)
  await page.goto('/admin/users/new')
  await fill(page, { Name: 'Invited', 'E-mail': email })
  await button(page.getByRole('dialog'), 'Create user').click()
  await expect(button(page, 'Mail a link')).toHaveAccessibleDescription(/no mail server/)
  await button(page, 'Make a link').click()
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await button(page, 'Copy the link').click()
  await expectAccessible(page)

  await page.goto(`${await clipboardText(page)}.`)
  await expect(page.getByText(`You are signed in as ${ADMIN.email}`)).toBeVisible()
  await expect(field(page, 'E-mail')).toHaveValue(email)
  await button(page, 'Generate').click()
  const password = await field(page, 'New password').inputValue()
  await button(page, 'Set password').click()
  await page.getByRole('link', { name: 'Go to the panel' }).click()
  await expect(page).toHaveURL('/')
  expect((await api.call(getAccount, {})).data.email).toBe(ADMIN.email)
  await signIn(await newPage(), { email, password })
})

test('a new e-mail is confirmed by its mailed link, or by an admin', async ({
  page,
  newPage,
  startPanel,
  consoleErrors,
}) => {
  consoleErrors.allow(410)
  const mailbox = await startMailbox()
  const port = String(await freePort())
  const { panel, admin } = await startPanel({
    demo: false,
    env: { ...mailbox.env, BERTH_PORT: port, BERTH_URL: `http://127.0.0.1:${port}` },
  })
  const user = await addUser(admin)
  const notice = page.getByText('Confirm your e-mail')
  async function enter(email: string) {
    await fill(page, { 'E-mail': email })
    await fill(page, { 'Current password': user.password })
    await button(page, 'Save profile').click()
    await expect(notice).toBeVisible()
  }

  try {
    await signIn(page, user, panel.url)
    await page.goto(`${panel.url}/account`)
    await enter('first@example.com')
    await button(page, 'Mail a new link').click()
    await expect.poll(() => mailbox.mailTo('first@example.com').length).toBe(2)
    await expectAccessible(page)
    const [replaced, newest] = mailbox
      .mailTo('first@example.com')
      .map(({ text }) => /\S+#\S+/.exec(text!)![0])
    await page.goto(replaced!)
    await expect(page.getByText('was replaced by a newer one')).toBeVisible()
    await page.goto('about:blank')
    await page.goto(newest!)
    await expect(page.getByText('E-mail confirmed')).toBeVisible()
    await expect(notice).toBeHidden()
    await expect(page).toHaveURL(`${panel.url}/account`)

    await enter('second@example.com')
    const provider = await newPage()
    await signIn(provider, ADMIN, panel.url)
    await provider.goto(`${panel.url}/admin/users/${user.id}`)
    await button(provider, 'Confirm e-mail').click()
    await button(provider.getByRole('alertdialog'), 'Confirm e-mail').click()
    await expect(provider.getByText('E-mail not confirmed')).toBeHidden()
    await expect(notice).toBeHidden()
  } finally {
    await mailbox.close()
  }
})
