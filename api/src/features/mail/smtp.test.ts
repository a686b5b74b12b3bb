import { generate } from 'selfsigned'
import { expect, onTestFinished, test } from 'vitest'
import { readConfig } from '../../config.ts'
import type { SmtpServer } from './settings.ts'
import { sendMail } from './smtp.ts'
import { SMTP_LOGIN, startMailbox } from './testing/mailbox.ts'

const SETTINGS = { BERTH_MAIL_FROM: 'panel@example.com', BERTH_URL: 'https://panel.example.com' }
const MAIL = {
  uuid: 'c0ffee',
  to: { name: 'Customer', address: 'customer@example.com' },
  appName: 'Berth',
  letter: { subject: 'Hello', paragraphs: ['Hello.'] },
}

async function connect(options = {}) {
  const mailbox = await startMailbox(options)
  onTestFinished(() => mailbox.close())
  const settings = readConfig(mailbox.env).mail!
  const send = (
    mail = {},
    server: Partial<SmtpServer> = {},
    signal = new AbortController().signal,
  ) =>
    sendMail(
      { ...settings, server: { ...settings.server, ...server } },
      { ...MAIL, ...mail },
      signal,
    )
  return { mailbox, send }
}

test.for([
  ['smtps://u:p@mail.example.com', { port: 465, tls: 'implicit' }],
  ['smtp://u:p@mail.example.com:465', { port: 465, tls: 'implicit' }],
  [' SMTP://u:p@Mail.Example.com/\r', { host: 'mail.example.com', port: 587, tls: 'required' }],
  ['smtp://u:p@127.0.0.1.example.com', { tls: 'required' }],
  ['smtp://mail.example.com:25', { port: 25, tls: 'offered', login: null }],
  ['smtp://Mail.München.de', { host: 'mail.xn--mnchen-3ya.de' }],
  ['smtp://u:p@[::1]:25', { host: '::1', tls: 'none' }],
  ['smtp://a@example.com:p@s:s%2F@localhost', { login: { user: 'a@example.com', pass: 'p@s:s/' } }],
] as const)('%j is read as %j', ([url, server]) => {
  expect(readConfig({ ...SETTINGS, BERTH_SMTP_URL: url }).mail?.server).toMatchObject(server)
})

test('a mail server needs a sender and a public address', () => {
  const server = { BERTH_SMTP_URL: 'smtp://localhost' }
  expect(() => readConfig(server)).toThrow(/^BERTH_MAIL_FROM: .*\nBERTH_URL: /)
  const named = { ...server, ...SETTINGS, BERTH_MAIL_FROM: '"Cloud, Inc." <panel@example.com>' }
  expect(readConfig(named).mail?.from).toEqual({
    name: 'Cloud, Inc.',
    address: 'panel@example.com',
  })
})

test("users' text stays text in the headers and in both parts", async () => {
  const { mailbox, send } = await connect()
  const text = '<img src=x> "Ünï" & $&, other@example.com'
  await send({
    to: { name: text, address: MAIL.to.address },
    appName: text,
    letter: {
      subject: `${text}\r\nBcc: other@example.com`,
      paragraphs: [text],
      facts: [{ label: text, value: text }],
      action: { label: text, path: '/servers' },
      note: text,
    },
  })

  const [mail] = mailbox.mailTo(MAIL.to.address)
  expect(mail).toMatchObject({
    recipients: [MAIL.to.address],
    to: [{ name: text, address: MAIL.to.address }],
    from: { name: text, address: 'panel@example.com' },
    subject: `${text} Bcc: other@example.com`,
    messageId: '<c0ffee@panel.example.com>',
  })
  expect(mail?.bcc).toBeUndefined()
  expect(mail?.text).toContain(`${text}:\nhttps://panel.example.com/servers\n`)
  expect(mail?.html).toContain('href="https://panel.example.com/servers"')
  expect(mail?.html).toContain('&#60;img src=x&#62; &#34;Ünï&#34;')
  expect(mail?.html).not.toContain('<img')
})

test('where TLS is required, the password goes to no server that lacks it or is not trusted', async () => {
  const { private: key, cert } = await generate([{ name: 'commonName', value: 'localhost' }])
  const plain = await connect()
  const untrusted = await connect({ key, cert, disabledCommands: [] })

  await expect(plain.send({}, { tls: 'required' })).rejects.toThrow(/STARTTLS/)
  await expect(untrusted.send({}, { tls: 'required' })).rejects.toThrow(/certificate/)
  expect([...plain.mailbox.logins, ...untrusted.mailbox.logins]).toEqual([])
})

test('a refused login is not final, and is reported without the password', async () => {
  const { send } = await connect()
  await expect(send({}, { login: { ...SMTP_LOGIN, pass: 'hunter2' } })).rejects.toMatchObject({
    message: 'Invalid login: 535 Wrong password [hidden]',
    isFinal: false,
  })
})

test('an attempt on a server that never greets can be ended', async () => {
  const deadline = new AbortController()
  const { send } = await connect({ onConnect: () => deadline.abort() })
  await expect(send({}, {}, deadline.signal)).rejects.toThrow('did not answer in time')
})
