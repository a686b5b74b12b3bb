/** Marked secrets go in, things go right and wrong, and everything that is said or stored is searched. */

import { randomBytes, randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { sql } from 'kysely'
import { describe, expect, onTestFinished, vi } from 'vitest'
import { backup } from '../commands/backup.ts'
import { doctor } from '../commands/doctor.ts'
import { restore } from '../commands/restore.ts'
import { readHostKey } from '../drivers/libvirt/shell/ssh.ts'
import { ticketFor, view } from '../features/consoles/testing/viewer.ts'
import { onPostgres, settled } from '../testing/index.ts'
import { operationsOf } from '../testing/operations.ts'
import { echoOf, encodingsOf } from './testing/dragnet.ts'
import { KINDS_HANDED_OVER, test } from './testing/planted.ts'
import { outcomeOf, outcomesOf } from './testing/policies.ts'
import { onceGiven, partsFor, send } from './testing/requests.ts'
import { ROUTES, routeNamed } from './testing/routes/index.ts'

// The first test waits for the world.
vi.setConfig({ testTimeout: 300_000 })

/** Those of the usual callers whom the route lets in. */
function callersOf(world, route) {
  const outcomes = outcomesOf(route)
  const allowed = ['owner', 'admin', 'adminToken', 'coterm', 'metricsToken']
    .filter((name) => outcomes[name] === 'ok')
    .map((name) => world.callers[name])
  const variesByCaller = route.method === 'GET' && (route.isPage || route.policy !== 'anyone')
  return variesByCaller ? allowed : allowed.slice(0, 1)
}

async function callEach(world, routes) {
  for (const route of routes) {
    for (const caller of callersOf(world, route)) {
      // So that the reply is stored.
      const headers = { ...caller.headers, 'idempotency-key': randomUUID() }
      await onceGiven(world, route, caller, async (given) => {
        const reply = await send(world, route, { ...caller, headers }, given)
        expect(outcomeOf(reply, route.status && [route.status]), route.name).toBe('ok')
        if (route.method === 'GET' && !route.given) return
        await world.net.noteTables(world.db, { rehearsed: !route.forReal })
      })
    }
  }
}

// A rehearsal would hold the embedded database's only connection.
test.skipIf(!onPostgres)(
  'the search finds a leak, wherever it is and however it is spelled',
  async ({ world }) => {
    const { panel, root, db, password } = world
    expect(await world.leaks()).toEqual([])

    for (const spelling of [...encodingsOf(password), password.slice(0, 20)]) {
      panel.services.log.debug({ spelling }, 'careless')
      expect(await world.leaks(), spelling).toEqual(["a user's password in the log: careless"])
    }

    const { id } = await root.ok('POST', '/api/admin/locations', {
      short_code: 'leak',
      description: password,
    })
    await world.rehearse(async () => {
      await sql`update pgboss.job set output = to_jsonb(${password}::text)`.execute(db.query)
      await world.net.noteTables(db, { rehearsed: true })
    })
    expect(await world.leaks()).toEqual([
      "a user's password in reply to a browser: POST /api/admin/locations",
      expect.stringMatching(/^a user's password in table job/),
      "a user's password in table locations",
    ])
    await root.ok('DELETE', `/api/admin/locations/${id}`)
  },
)

describe.skipIf(!onPostgres)('no secret gets out', () => {
  test('of any call that succeeds', async ({ world }) => {
    const { root, site, owner, smtp, hook } = world
    await root.ok('POST', '/api/admin/webhooks', { url: world.webhookUrl })
    const [mails, requests] = [smtp.delivered, hook.received]
    await owner.install('mailed')
    await root.ok('POST', `/api/admin/users/${site.owner.id}/password-link/mail`)
    const viewer = view(owner.client, await ticketFor(owner.client, owner.server))
    expect(await viewer.outcome).toBe('ready')
    await expect.poll(() => smtp.delivered).toBeGreaterThan(mails + 1)
    await expect.poll(() => hook.received).toBeGreaterThan(requests)

    // A mirror is answered as its admin route is.
    await callEach(
      world,
      ROUTES.filter(({ isMirrored, policy }) => !(isMirrored && policy === 'billing')),
    )
    expect(await world.leaks()).toEqual([])
    expect([...world.net.kinds]).toEqual(expect.arrayContaining(KINDS_HANDED_OVER))
  })

  test('of a request that is malformed', async ({ world }) => {
    const { password, newPassword, serverPassword, simulated, isoLogin, webhookKey } = world
    const secrets = [password, newPassword, serverPassword, simulated.secret, isoLogin, webhookKey]
    const holdsSecret = (value) => secrets.some((secret) => String(value).includes(secret))
    const spoiled = (value) => [[value], { value }, `\0${value}`, `? ${value}`, value.repeat(80)]

    let fields = 0
    for (const route of ROUTES.filter(({ forReal }) => !forReal)) {
      const [caller] = callersOf(world, route)
      const { body } = partsFor(world, route, caller)
      for (const [field, value] of Object.entries(body).filter(([, each]) => holdsSecret(each))) {
        fields++
        for (const bad of spoiled(value)) {
          await world.rehearse(async () => {
            const { status } = await send(world, route, caller, { body: { [field]: bad } })
            expect(status, `${route.name} with a bad ${field}`).not.toBe(500)
            if (status < 300) await world.net.noteTables(world.db, { rehearsed: true })
          })
        }
      }
    }
    expect(fields).toBeGreaterThan(20)

    const { client } = world.callers.visitor
    for (const [type, body] of [
      ['application/json', `{"password": ${password}}`],
      ['application/json', JSON.stringify(password)],
      ['application/json', JSON.stringify({ email: password, password })],
      ['application/x-www-form-urlencoded', `password=${encodeURIComponent(password)}`],
    ]) {
      const headers = { 'content-type': type }
      expect((await client.fetch('/auth/login', { method: 'POST', headers, body })).ok).toBe(false)
    }
    const token = world.adminToken.plain_text_token
    for (const authorization of [token, `Bearer ${token} x`, `Basic ${btoa(`a:${token}`)}`]) {
      for (const path of ['/api/application/users', '/api/admin/users', '/api/metrics']) {
        expect((await client.fetch(path, { headers: { authorization } })).ok).toBe(false)
      }
    }
    // A link that a mail program has encoded once more, or broken.
    const link = await world.root.ok('POST', `/api/admin/users/${world.guarded.id}/password-link`)
    const secret = link.url.split('#')[1]
    for (const path of [
      `/auth/set-password%23${secret}`,
      `/authenticate%3Ftoken=${secret}`,
      `/authenticate?token=${secret}`,
      `/authenticate%?token=${secret}`,
    ]) {
      const reply = await client.fetch(path)
      world.net.note(`the reply to ${path.slice(0, 16)}`, await reply.text())
    }
    expect(await world.leaks()).toEqual([])
  })

  test("of a libvirt node's key", async ({ world }) => {
    const { root, sshAddress, privateKey, site } = world
    const { fingerprint } = await readHostKey(sshAddress.fqdn, sshAddress.port, 60_000)
    const { location_id, memory, disk } = site.fields
    const node = {
      ...sshAddress,
      location_id,
      memory,
      disk,
      name: 'kvm',
      driver: 'libvirt',
      ssh_host_key: fingerprint,
      vm_storage: 'default',
      backup_storage: 'default',
      iso_storage: 'default',
      network: 'br0',
    }
    const damaged = { ...node, ssh_private_key: privateKey.replace(/\n.{8}/, '\n') }
    await root.invalid('POST', '/api/admin/nodes', damaged)

    const whole = { ...node, ssh_private_key: privateKey }
    const trial = await root.ok('POST', '/api/admin/nodes/test-connection', whole)
    expect(trial.connected).toBe(false)
    const path = `/api/admin/nodes/${(await root.ok('POST', '/api/admin/nodes', whole)).id}`
    await expect.poll(async () => (await root.get(path)).health.state).toBe('offline')
    expect(await world.leaks()).toEqual([])
    await root.ok('DELETE', path)
  })

  test('of a node that repeats it', async ({ world }) => {
    const { root, site, simulated, serverPassword, stranger, isoLink } = world
    const { faults, secret } = simulated
    const serverPath = `/api/client/servers/${stranger.server.uuid}`

    faults.refuse(/^PUT .*\/config$/, { message: echoOf(serverPassword, secret) })
    const edit = await root.send('PUT', `${serverPath}/settings/password`, {
      password: serverPassword,
    })
    expect(edit.body.message).toContain('The node answered 500')

    // In a later step than the one that sent the password.
    faults.failNextTask('qmstart', `cloud-init: ${echoOf(serverPassword, secret)}`)
    const failed = await settled(root, await site.create({ account_password: serverPassword }))
    expect(failed.operation.detail).toContain('cloud-init')
    const install = await operationsOf(root, failed).latest()
    const start = install.tasks.find(({ step, undoes }) => step === 'start' && !undoes)
    const log = await root.get(`${install.path}/tasks/${start.id}/log`)
    expect(log.lines.join()).toContain('cloud-init')

    const link = isoLink('mirror.example')
    const said = `GET ${new URL(link).search} as user:${world.isoLogin} ${echoOf(secret, link)}`
    faults.refuse(/query-url-metadata/, { message: said })
    await root.invalid('POST', `${site.nodePath}/tools/query-remote-file`, { link })
    for (const fail of [
      () => faults.refuse(/download-url/, { message: said }),
      () => faults.failNextTask('download', said),
    ]) {
      fail()
      const fields = { name: 'New', file_name: `${randomUUID()}.iso`, link }
      const { uuid } = await root.ok('POST', `${site.nodePath}/isos`, fields)
      await expect
        .poll(async () => (await root.get(`${site.nodePath}/isos/${uuid}`)).download?.detail)
        .toContain('as user')
    }

    const mend = faults.refuse(/./, { message: echoOf(secret), times: Infinity })
    onTestFinished(mend)
    for (const route of ROUTES.filter(({ method, given }) => method === 'GET' && !given)) {
      if (!/:node|:server|:task|overview|activity|operations/.test(route.path)) continue
      for (const caller of callersOf(world, route).slice(0, 2)) {
        const { text } = await send(world, route, caller)
        if (caller.name === 'owner') expect(text, route.name).not.toContain('The node answered')
      }
    }
    expect(await world.leaks()).toEqual([])
  })

  test('of a mail server or a receiver that repeats it', async ({ world }) => {
    const { root, guarded, smtp, hook, logLines } = world
    const logged = (words: string) => expect.poll(() => logLines.join()).toContain(words)
    for (const [stage, words] of [
      ['login', 'Not AUTH PLAIN'],
      ['mail', 'Spam!'],
    ]) {
      smtp.refuses = stage
      await root.ok('POST', `/api/admin/users/${guarded.id}/password-link/mail`)
      await logged(words)
      expect.soft(await world.leaks()).toEqual([])
    }
    smtp.refuses = null

    const { id, secret } = await root.ok('POST', '/api/admin/webhooks', { url: world.webhookUrl })
    const path = `/api/admin/webhooks/${id}`
    const renewed = await root.ok('POST', `${path}/rotate-secret`)
    hook.echoes = [secret, renewed.secret]
    onTestFinished(() => void (hook.echoes = []))
    const delivery = await root.ok('POST', `${path}/test`)
    await expect
      .poll(async () => (await root.get(`${path}/deliveries/${delivery.id}`)).last_attempt?.reply)
      .toContain('/hook')
    expect(await world.leaks()).toEqual([])
  })

  test('of the commands that read the whole panel', async ({ world }) => {
    const { net, smtp } = world
    const env = { ...world.env, BERTH_URL: world.panel.url }
    const stdout = { write: (text: string) => net.note('the output', text) }
    const file = join(env.BERTH_DATA_DIR, 'backup')
    await backup({ env, stdout }, file)
    net.note('a backup', readFileSync(file, 'latin1'))
    await restore({ env, stdout }, file, { check: true })

    smtp.refuses = 'login'
    onTestFinished(
      world.simulated.faults.refuse(/./, {
        message: echoOf(world.simulated.secret),
        times: Infinity,
      }),
    )
    let report = ''
    await doctor({ env, stdout: { write: (text: string) => (report += text) } }, {})
    smtp.refuses = null
    expect(report).toMatch(/Not AUTH PLAIN/)
    stdout.write(report)

    const BERTH_KEY = randomBytes(32).toString('base64')
    net.plant('a wrong key', BERTH_KEY)
    const refusal = await restore({ env: { ...env, BERTH_KEY }, stdout }, file, {
      check: true,
    }).catch(String)
    expect(refusal).toContain('key')
    stdout.write(refusal)
    expect(await world.leaks()).toEqual([])
  })

  test("of a fault of Berth's own", async ({ world }) => {
    const { db, callers, panel, password } = world
    const failing = (name: string, ...statements: string[]) =>
      world.rehearse(async () => {
        for (const statement of statements) await sql.raw(statement).execute(db.query)
        expect((await send(world, routeNamed(name), callers.admin)).status, name).toBe(500)
      })

    // The database's error holds the row.
    await failing('PATCH /api/admin/users/:user', `alter table users add check (name <> 'New')`)
    await failing('POST /api/admin/webhooks', 'alter table webhooks add check (false) not valid')
    // Its message quotes the value.
    await failing(
      'POST /api/admin/webhooks',
      'alter table webhooks add check (url::int > 0) not valid',
    )
    // A reply breaks its contract. The name stands in for the new token, which nobody gets to see.
    await failing(
      'POST /api/admin/coterms/:coterm/reset-coterm-token',
      `update coterms set software = 'later', name = '${world.isoLogin}'`,
    )

    const inner = Object.assign(new Error('inner'), { detail: password, request: { password } })
    const withLink = new Error(`Cannot fetch ${world.isoLink('mirror.example')}`)
    for (const err of [
      inner,
      new Error('outer', { cause: withLink }),
      new AggregateError([inner]),
      Object.assign(new Error('outer'), { original: inner }),
    ]) {
      panel.services.log.error({ err }, 'a part failed')
    }
    expect(await world.leaks()).toEqual([])
  })
})
