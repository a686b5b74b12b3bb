/** What the commands print when a setting with a secret is wrong, or a server repeats the secret. */

import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { Readable } from 'node:stream'
import { sql } from 'kysely'
import { expect, onTestFinished } from 'vitest'
import { importConvoy } from '../commands/import-convoy.ts'
import { testMail } from '../commands/mail-test.ts'
import { readConfig } from '../config.ts'
import { startMailbox } from '../features/mail/testing/mailbox.ts'
import { readGatewayConfig } from '../gateway/config.ts'
import { createLogger } from '../log.ts'
import { startPanel } from '../panel.ts'
import { ADMIN, makeStorage, onPostgres, test } from '../testing/index.ts'
import { runBerth } from '../testing/run-berth.ts'
import { Dragnet, echoOf } from './testing/dragnet.ts'
import { mark } from './testing/stage.ts'

const SECRET = mark('Secret')
const KEY = randomBytes(32).toString('base64')

/** Plays a database, a bucket or Convoy. It refuses every request, and repeats the secret. */
async function rudeServer() {
  const server = createServer(({ url }, response) => {
    const message = `Rude ${echoOf(SECRET)}`
    const asBucket = `<Error><Code>Odd</Code><Message>${message}</Message></Error>`
    response.writeHead(400).end(url?.startsWith('/api') ? JSON.stringify({ message }) : asBucket)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return `127.0.0.1:${server.address().port}`
}

test('no command that fails prints a secret', async () => {
  const net = new Dragnet()
  net.plant('the secret', SECRET)
  net.plant('the key', KEY)
  const [storage, rude] = [await makeStorage(), await rudeServer()]
  const mailbox = await startMailbox({
    onAuth: ({ password }, _session, done) => done(new Error(`Rude ${echoOf(password)}`)),
  })
  onTestFinished(() => Promise.all([storage.remove(), mailbox.close()]))

  const output = { write: (text: string) => net.note('the output', text) }
  const terminal = (env) => ({
    env: { ...storage.env, ...env },
    stdin: Readable.from([]),
    stdout: output,
    stderr: output,
  })
  async function serve(env) {
    const config = readConfig({ ...storage.env, BERTH_PORT: '0', ...env })
    await (await startPanel({ config, log: createLogger('debug', output) })).stop()
  }
  const gateway = async (env) =>
    readGatewayConfig({
      BERTH_URL: `http://${rude}`,
      BERTH_COTERM_TOKEN: `${'a'.repeat(16)}|${'b'.repeat(64)}`,
      ...env,
    })
  const smtp = { ...mailbox.env, BERTH_SMTP_URL: `smtp://a:${SECRET}@127.0.0.1:${mailbox.port}` }
  const bucket = {
    BERTH_STORE: 's3://releases',
    BERTH_ENVIRONMENT: 'staging',
    BERTH_S3_ENDPOINT: `http://${rude}`,
    AWS_ACCESS_KEY_ID: 'id',
    AWS_SECRET_ACCESS_KEY: SECRET,
  }
  const importing = (env) => importConvoy(terminal(env), `http://${rude}`, { json: true })

  // Pairs the database with a key.
  await serve({})
  for (const [run, env, cause] of [
    [serve, { BERTH_DATABASE_URL: `mysql://a:${SECRET}@${rude}/b` }, 'BERTH_DATABASE_URL'],
    [serve, { BERTH_DATABASE_URL: `postgres://a:${SECRET}/@${rude}/b` }, 'BERTH_DATABASE_URL'],
    [serve, { BERTH_DATABASE_URL: `postgres://a:${SECRET}@${rude}/b` }, 'BERTH_DATABASE_URL'],
    [serve, { BERTH_KEY: KEY }, 'BERTH_KEY'],
    [serve, { BERTH_KEY: SECRET }, 'BERTH_KEY'],
    [serve, { BERTH_ADMIN_PASSWORD: SECRET.repeat(100) }, 'BERTH_ADMIN_PASSWORD'],
    [serve, { BERTH_URL: `https://a:${SECRET}@panel.example.com` }, 'BERTH_URL'],
    [serve, { ...smtp, BERTH_SMTP_URL: `smtp://a:${SECRET}#@${rude}` }, 'BERTH_SMTP_URL'],
    [serve, { ...bucket, BERTH_STORE: `s3://id:${SECRET}@releases` }, 'BERTH_STORE'],
    [serve, bucket, 'Rude'],
    [(env) => testMail(terminal(env), ADMIN.email), smtp, 'Rude'],
    [importing, { BERTH_IMPORT_TOKEN: SECRET }, "Convoy's token"],
    [importing, { BERTH_IMPORT_TOKEN: `7|${SECRET}` }, 'Rude'],
    [gateway, { BERTH_COTERM_TOKEN: SECRET }, 'BERTH_COTERM_TOKEN'],
    // The key itself, in place of its file's name.
    [
      gateway,
      { BERTH_COTERM_TLS_CERT: import.meta.filename, BERTH_COTERM_TLS_KEY: KEY },
      'TLS_KEY',
    ],
  ]) {
    const failure = await run(env).then(
      () => 'It did not fail.',
      ({ message }) => message,
    )
    expect(failure).toContain(cause)
    net.note('the error', failure)
    expect.soft(net.leaks(), failure).toEqual([])
  }
})

test.skipIf(!onPostgres)(
  'an error that nobody foresaw is printed without the row that it holds',
  async ({ storage, panel }) => {
    const { db } = panel.services
    await sql`alter table users add check (false) not valid`.execute(db.query)

    const command = runBerth(['user', 'reset-password', ADMIN.email], storage.env)
    expect(await command.exitCode).toBe(1)
    expect(command.output.stderr).toContain('violates check constraint')
    expect(command.output.stderr).not.toContain('argon2')
  },
)
