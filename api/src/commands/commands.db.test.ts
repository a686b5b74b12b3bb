import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { TOTP } from 'otpauth'
import { expect, onTestFinished } from 'vitest'
import { startMailbox } from '../features/mail/testing/mailbox.ts'
import {
  ADMIN,
  Client,
  makeStorage,
  onPostgres,
  signIn,
  startTestPanel,
  test,
} from '../testing/index.ts'
import { testMail } from './mail-test.ts'
import { resetPassword } from './reset-password.ts'

/** Gives what the command printed. */
async function run(command, env: object, args: unknown[], input = '') {
  let printed = ''
  const stdout = { write: (text: string) => (printed += text) }
  await command({ env, stdout, stdin: Readable.from([input]) }, ...args)
  return printed
}

test('reset-password lets a locked-out admin back in', async () => {
  const storage = await makeStorage()
  let panel = await startTestPanel(storage)
  onTestFinished(() => panel.stop().then(() => storage.remove()))
  const owner = await signIn(panel.url, ADMIN)
  const path = '/api/client/account/two-factor'
  const { secret } = await owner.ok('POST', path, { current_password: ADMIN.password })
  await owner.ok('POST', `${path}/confirm`, { code: new TOTP({ secret }).generate() })
  const guesser = new Client(panel.url)
  for (let n = 0; n < 5; n++) await guesser.trySignIn({ ...ADMIN, password: 'forgotten' })
  expect((await guesser.trySignIn(ADMIN)).status).toBe(429)

  const reset = (email: string, options = {}, input = '') =>
    run(resetPassword, storage.env, [email, options], input)
  if (!onPostgres) {
    await expect(reset(ADMIN.email)).rejects.toThrow('Stop the panel')
    await panel.stop()
  }
  await expect(reset('root@example.com')).rejects.toThrow(`The admins are:\n  ${ADMIN.email}`)
  const piped = { passwordStdin: true }
  await expect(reset(ADMIN.email, piped, 'short\n')).rejects.toThrow('at least 8')
  await expect(reset(ADMIN.email, piped)).rejects.toThrow('no password on standard input')

  const first = await reset(' Admin@Example.com')
  expect(first).toContain('still needs the second factor')
  if (onPostgres) {
    const password = /Password: (\S+)\n/.exec(first)![1]
    expect((await guesser.trySignIn({ ...ADMIN, password })).body).toEqual({ two_factor: true })
  }
  const password = ' piped password '
  const second = await reset(ADMIN.email, { ...piped, removeTwoFactor: true }, `${password}\r\n`)
  expect(second).not.toContain('piped')
  if (!onPostgres) panel = await startTestPanel(storage)

  const before = new Client(panel.url)
  for (const [name, value] of owner.cookies) before.cookies.set(name, value)
  expect((await before.send('GET', '/api/client/account')).status).toBe(401)
  const admin = await signIn(panel.url, { ...ADMIN, password })
  expect(await admin.get('/api/admin/activity?filter[*]=command line')).toHaveLength(2)
})

test('reset-password makes no database', async () => {
  const storage = await makeStorage({ bare: true })
  onTestFinished(() => storage.remove())
  const absent = join(storage.env.BERTH_DATA_DIR, 'absent')
  const env = { ...storage.env, BERTH_DATA_DIR: absent }
  await expect(run(resetPassword, env, [ADMIN.email, {}])).rejects.toThrow(
    onPostgres ? 'Berth has never run on this database' : `There is no database in ${absent}`,
  )
  expect(existsSync(absent)).toBe(false)
})

test("mail test sends at once, or gives the server's reason", async () => {
  const mailbox = await startMailbox()
  onTestFinished(() => mailbox.close())
  mailbox.refusals.set('nobody@example.com', 550)
  expect(await run(testMail, mailbox.env, ['ops@example.com'])).toContain('answered: 250')
  expect(mailbox.mailTo('ops@example.com')).toHaveLength(1)
  await expect(run(testMail, mailbox.env, ['nobody@example.com'])).rejects.toThrow('550 No mail')
  await expect(run(testMail, {}, ['ops@example.com'])).rejects.toThrow('Set BERTH_SMTP_URL')
})
