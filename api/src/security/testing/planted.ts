// oxlint-disable no-empty-pattern -- vitest reads what a fixture needs from this pattern.

/** The matrix's world, with every secret in it known to a dragnet. */

import { buffer, text } from 'node:stream/consumers'
import PostalMime from 'postal-mime'
import { test as base } from 'vitest'
import { makeKeyPair } from '../../drivers/libvirt/shell/keys.ts'
import { linkIn, SMTP_LOGIN } from '../../features/mail/testing/mailbox.ts'
import { Dragnet, echoOf } from './dragnet.ts'
import { setStage } from './stage.ts'
import { populate } from './world.ts'

const after = (separator: string, whole?: string) => whole?.split(separator).at(-1)

/** The only replies that may hold a secret, each the one that it has just made. */
const HAND_OVERS: [route: RegExp, kind: string, find: (data) => unknown][] = [
  [/^POST \/api\/admin\/tokens$/, "an admin's token", (data) => after('|', data.plain_text_token)],
  [/^POST .*\/account\/tokens$/, "a customer's token", (data) => after('|', data.plain_text_token)],
  [/^POST .*\/(coterms|reset-coterm-token)$/, "a coterm's token", (data) => data.token],
  [/^POST .*\/(webhooks|rotate-secret)$/, "a webhook's secret", (data) => after('_', data.secret)],
  [/^POST .*\/account\/two-factor$/, 'a two-factor secret', (data) => data.secret],
  [/^POST .*\/(confirm|recovery-codes)$/, 'a recovery code', (data) => data.recovery_codes],
  [/^POST .*\/:user\/password-link$/, 'a password link', (data) => after('#', data.url)],
  [/^POST .*\/generate-sso-token$/, 'a sign-on link', (data) => data.token],
  [/^POST \/api\/client\/.*-session$/, 'a console ticket', (data) => data.ticket],
  [/^POST \/api\/client\/.*-session$/, "a viewer's token", (data) => after('.', data.token)],
  [
    /^POST \/api\/coterm\/.*-session$/,
    "a coterm's login on a node",
    (data) => [data.pve_auth_cookie.slice(-16), data.ticket.slice(-16)],
  ],
]
const SIGNING_IN = /^(POST \/auth\/(login|two-factor)|GET \/authenticate|POST .*\/account\/switch)$/

/** An admin in a browser edits a webhook's address, so it is stored and shown as it was typed. */
const WITH_WEBHOOKS_ADDRESS =
  /^table webhooks$|^reply to a browser: \w+ \/api\/admin\/webhooks(\/:webhook(\/(pause|resume|rotate-secret))?)?$/

export const KINDS_HANDED_OVER = [
  ...HAND_OVERS.map(([, kind]) => kind),
  'a session',
  'a mailed link',
]

function noteReplies(app, net: Dragnet) {
  const bodies = new WeakMap()
  app.addHook('onSend', (request, _reply, payload, done) => {
    bodies.set(request, typeof payload === 'string' ? payload : '')
    done(null, payload)
  })
  // Only now does it have its cookies.
  app.addHook('onResponse', (request, reply, done) => {
    const route = `${request.method} ${request.routeOptions.url ?? 'an unknown path'}`
    const body = bodies.get(request) ?? ''
    const { 'set-cookie': cookies = [], location = '' } = reply.getHeaders()
    const whom = request.headers.authorization ? 'a token' : 'a browser'
    const sighting = net.note(`reply to ${whom}: ${route}`, [cookies, location, body].join('\n'))

    for (const [where, kind, find] of reply.statusCode === 200 ? HAND_OVERS : []) {
      const made = where.test(route) ? [find(JSON.parse(body).data) ?? []].flat() : []
      for (const secret of made) net.plant(kind, secret, sighting)
    }
    const [, session] = /berth_(?:session|challenge)_\w+=([\w-]+)/.exec(String(cookies)) ?? []
    if (session && SIGNING_IN.test(route)) net.plant('a session', session, sighting)
    done()
  })
}

/** While `smtp.refuses` names a stage, it fails there and repeats what it was told. */
function mailServer(net: Dragnet) {
  const smtp = {
    refuses: null as 'login' | 'mail' | null,
    delivered: 0,
    onAuth({ username, password }, _session, done) {
      if (smtp.refuses !== 'login') return done(null, { user: username })
      const line = Buffer.from(`\0${username}\0${password}`).toString('base64')
      done(new Error(`Not AUTH PLAIN ${line} ${echoOf(password)}`))
    },
    async onData(stream, _session, done) {
      const mail = await PostalMime.parse(await buffer(stream))
      const sighting = net.note('a mail', JSON.stringify(mail))
      const link = linkIn(mail)
      if (link) net.plant('a mailed link', after('#', link), sighting)
      if (smtp.refuses !== 'mail') return done(null, String(++smtp.delivered))
      // So long that the link lies across the end of what is quoted.
      done(Object.assign(new Error(`${'Spam! '.repeat(35)}${link}`), { responseCode: 554 }))
    },
  }
  return smtp
}

async function plantedWorld() {
  const net = new Dragnet()
  const smtp = mailServer(net)
  const { onAuth, onData } = smtp
  const stage = await setStage({
    hooks: (app) => noteReplies(app, net),
    smtp: { onAuth, onData },
    logLevel: 'debug',
  })
  const { privateKey } = makeKeyPair()
  const hook = { echoes: [] as string[], received: 0 }
  stage.receiver.respond = async (request, response) => {
    net.note("a webhook's request", JSON.stringify(request.headers) + (await text(request)))
    hook.received++
    const echo = `${request.url} ${echoOf(...hook.echoes)}`
    response.writeHead(hook.echoes.length > 0 ? 401 : 200).end(echo)
  }

  net.plant("a user's password", stage.password)
  net.plant("a user's password", stage.newPassword)
  net.plant("a server's password", stage.serverPassword)
  net.plant("a node's secret", stage.simulated.secret)
  // The lines before and after are the same in every key, or public.
  net.plant("a node's private key", privateKey.split('\n')[4])
  net.plant("an ISO's link", stage.isoLogin)
  net.plant("an ISO's link", stage.isoSignature)
  net.plant("a webhook's address", stage.webhookKey, WITH_WEBHOOKS_ADDRESS)
  net.plant('the SMTP password', SMTP_LOGIN.pass)
  net.plant('the metrics token', stage.metricsToken)
  net.plant('the encryption key', stage.encryptionKey)

  const world = await populate(stage)
  const events = await world.root.listen()

  /** Since the last call. */
  async function leaks() {
    const users = await stage.db.query.selectFrom('users').select('password_hash').execute()
    for (const { password_hash: hash } of users.filter((user) => user.password_hash)) {
      net.plant("a password's hash", after('$', hash), /^table users$/)
    }
    await net.noteTables(stage.db)
    for (const line of stage.logLines) net.note(`the log: ${JSON.parse(line).msg}`, line)
    net.note('the event stream', JSON.stringify(events.changes))
    return net.leaks()
  }
  return { ...world, net, leaks, smtp, hook, privateKey, events }
}

export const test = base.extend<{ world: Awaited<ReturnType<typeof plantedWorld>> }>({
  world: [
    async ({}, provide) => {
      const world = await plantedWorld()
      await provide(world)
      world.events.close()
      await world.stop()
    },
    { scope: 'file' },
  ],
})
