import { GIB } from '@berth/contracts'
import { expect, onTestFinished } from 'vitest'
import { fromNow } from '../../database/database.ts'
import {
  addUser,
  makeStorage,
  onPostgres,
  SERVER_PASSWORD,
  settled,
  startTestPanel,
} from '../../testing/index.ts'
import { mailBackupFailure, mailBandwidthWarning } from './notices.ts'
import { dropUnsentMail, queueMail } from './outbox.ts'
import { arrival, startMailingPanel, test } from './testing/index.ts'
import { SMTP_LOGIN } from './testing/mailbox.ts'

const letter = (subject: string) => ({ subject, paragraphs: ['Hello.'] })

test('an owner is told how to connect after an install, and why one failed', async ({
  admin,
  site,
  mailbox,
}) => {
  const server = await site.install({ start_on_completion: true })
  const ready = await arrival(mailbox, site.owner.email)
  expect(ready.subject).toBe('web-1 is ready')
  expect(ready.text).toContain('Connect: ssh debian@192.0.2.10\n')
  expect(ready.text).toContain(`https://panel.example.com/servers/${server.id}\n`)
  expect(JSON.stringify(ready)).not.toContain(SERVER_PASSWORD)

  site.simulated.removeMachine(site.template.vmid)
  const { operation } = await settled(admin, await site.create({ name: 'web-2' }))
  const failed = await arrival(mailbox, site.owner.email, 2)
  expect(failed.subject).toBe('web-2 could not be installed')
  expect(failed.text).toContain('The template is no longer available.')
  expect(failed.text).not.toContain(operation.detail)
})

test('notices of a failed backup and of bandwidth give the facts and the page', async ({
  panel,
  admin,
  mailbox,
}) => {
  const { db } = panel.services
  const user = await addUser(admin)
  const server = { name: 'web-1', uuid_short: '0a1b2c3d', user_id: user.id }
  await mailBackupFailure(db, server, { name: 'Nightly', reason: 'There is no room.' })
  const { text } = await arrival(mailbox, user.email)
  expect(text).toMatch(/"Nightly" of web-1.*There is no room\..*\/servers\/0a1b2c3d\/backups\n/s)

  const usage = { usedBytes: 820 * GIB, limitBytes: 1024 * GIB, resetsAt: new Date('2030-02-01') }
  await mailBandwidthWarning(db, server, usage)
  expect(await arrival(mailbox, user.email, 2)).toMatchObject({
    subject: 'web-1 has used 80% of its bandwidth',
    text: expect.stringContaining('Used: 820 GiB\nLimit: 1 TiB\nResets: 1 February 2030 (UTC)'),
  })

  await db.query.updateTable('users').set({ locale: 'de_DE' }).where('id', '=', user.id).execute()
  await mailBandwidthWarning(db, server, { ...usage, usedBytes: 820.5 * GIB })
  expect(await arrival(mailbox, user.email, 3)).toMatchObject({
    subject: 'web-1 hat 80 % seines Traffics verbraucht',
    text: expect.stringContaining('820,5 GiB\nLimit: 1 TiB\nZurücksetzung: 1. Februar 2030 (UTC)'),
    html: expect.stringMatching(/lang="de-DE".*Server öffnen.*Gesendet von Berth/s),
  })
})

test('mail goes only with its transaction, once, whichever process gets it', async ({
  panel,
  storage,
  admin,
  mailbox,
}) => {
  if (onPostgres) onTestFinished((await startMailingPanel(storage, mailbox)).stop)
  const { db } = panel.services
  const user = await addUser(admin)
  const undone = db.transaction(async () => {
    await queueMail(db, user.id, letter('Never'))
    throw new Error('undone')
  })
  await expect(undone).rejects.toThrow('undone')
  const subjects = ['1', '2', '3', '4', '5', '6']
  await db.transaction(async () => {
    for (const subject of subjects) await queueMail(db, user.id, letter(subject))
  })

  await expect.poll(() => db.query.selectFrom('outbox').select('id').execute()).toEqual([])
  const sent = mailbox.mailTo(user.email).map(({ subject }) => String(subject))
  expect(sent.toSorted()).toEqual(subjects)
})

test('a mail waits out a fault with its link sealed, and holds up no other', async ({
  panel,
  admin,
  mailbox,
}) => {
  const { db } = panel.services
  const [user, other] = [await addUser(admin), await addUser(admin)]
  mailbox.refusals.set(user.email, 451)
  await admin.ok('POST', `/api/admin/users/${user.id}/password-link/mail`)
  await queueMail(db, other.id, letter('Meanwhile'))
  await arrival(mailbox, other.email)
  await expect
    .poll(() => mailbox.attempts.filter((to) => to === user.email).length)
    .toBeGreaterThan(1)
  const stored = JSON.stringify([
    await db.query.selectFrom('outbox').selectAll().execute(),
    await db.query.selectFrom('password_links').selectAll().execute(),
    await db.query.selectFrom('activity').selectAll().execute(),
  ])
  expect(stored).toContain('451 No mail for this box')

  mailbox.refusals.delete(user.email)
  const token = /#([\w-]{43})\n/.exec((await arrival(mailbox, user.email)).text!)![1]
  await expect.poll(() => db.query.selectFrom('outbox').select('id').execute()).toEqual([])
  expect(stored + panel.logLines.join('')).not.toContain(token)
  expect(panel.logLines.join('')).not.toContain(SMTP_LOGIN.pass)
})

test('a mail that is refused for good, or for too long, is given up where only admins see it', async ({
  panel,
  admin,
  mailbox,
}) => {
  const { db } = panel.services
  const [unknown, full] = [await addUser(admin), await addUser(admin)]
  mailbox.refusals.set(unknown.email, 550).set(full.email, 452)
  await queueMail(db, unknown.id, letter('Refused'))
  await queueMail(db, full.id, letter('Late'))
  const tried = db.query.updateTable('outbox').where('problem', 'is not', null).returning('id')
  await expect.poll(() => tried.set({ expires_at: fromNow(0) }).execute()).toHaveLength(1)

  const entries = async () =>
    (await admin.get('/api/admin/activity?filter[*]=mail.send')).map(({ summary }) => summary)
  await expect
    .poll(entries)
    .toEqual([
      expect.stringMatching(`^Could not mail "Late" to ${full.email}: .*452`),
      expect.stringMatching(`^Could not mail "Refused" to ${unknown.email}: .*550`),
    ])
  expect(mailbox.attempts.filter((to) => to === unknown.email)).toHaveLength(1)
  expect(panel.logLines.filter((line) => line.includes('gave up on a mail'))).toHaveLength(2)
  expect(await unknown.client.get('/api/client/activity?filter[*]=mail.send')).toEqual([])
  expect(await db.query.selectFrom('outbox').select('id').execute()).toEqual([])
})

test('without a mail server, mail is dropped unless another process is trying to send it', async () => {
  const storage = await makeStorage()
  const panel = await startTestPanel(storage)
  onTestFinished(() => panel.stop().then(storage.remove))
  const { db } = panel.services
  await queueMail(db, 1, letter('Tried elsewhere'))
  await db.query.updateTable('outbox').set({ attempts: 1 }).execute()
  await queueMail(db, 1, letter('Old'))
  await db.query
    .updateTable('outbox')
    .set({ created_at: fromNow(-61_000) })
    .execute()
  await queueMail(db, 1, letter('New'))

  await dropUnsentMail(db)
  const left = await db.query.selectFrom('outbox').select('letter').orderBy('id').execute()
  expect(left.map((row) => row.letter.subject)).toEqual(['Tried elsewhere', 'New'])
})
