import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { connect, createServer, type Socket } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import { readCertificate } from '../drivers/proxmox/index.ts'
import { ticketFor, watchSocket } from '../features/consoles/testing/viewer.ts'
import { addCoterm, callbackPath } from '../features/coterms/testing/coterm.ts'
import { signViewerToken } from '../features/coterms/viewer-token.ts'
import { fingerprintOf, makeCertificate } from '../simulator/certificate.ts'
import { addUser, eagerTest as test, signIn } from '../testing/index.ts'
import { ownFolder } from '../testing/own-folder.ts'
import { coterm as runGateway } from '../testing/process.ts'
import { readGatewayConfig } from './config.ts'

/** Stands between a gateway and the panel, and keeps all that the panel says. */
async function wiretap(panelUrl: string) {
  const sockets: Socket[] = []
  const tap = { heard: '', cut: () => sockets.splice(0).forEach((socket) => socket.destroy()) }
  const server = createServer((fromGateway) => {
    const toPanel = connect(Number(new URL(panelUrl).port), '127.0.0.1')
    sockets.push(fromGateway, toPanel)
    toPanel.on('data', (bytes) => (tap.heard += String(bytes)))
    fromGateway.on('error', () => toPanel.destroy()).pipe(toPanel)
    toPanel.on('error', () => fromGateway.destroy()).pipe(fromGateway)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return Object.assign(tap, { url: `http://127.0.0.1:${server.address().port}` })
}

function view(gateway: string, token: string) {
  return watchSocket(new WebSocket(`${gateway}/ws`, ['berth.console', `ticket.${token}`]))
}

test('a gateway opens only what a user asked for on its own nodes, and never learns the secret', async ({
  admin,
  panel,
  site,
}) => {
  const { simulated } = site
  const server = await site.install()
  const owner = site.owner.client
  const own = await addCoterm(admin, { node_ids: [site.node.id] })
  const foreign = await addCoterm(admin)
  const tap = await wiretap(panel.url)
  const process = runGateway({ CONVOY_URL: `${tap.url}/`, COTERM_TOKEN: ` "${own.bearer}"\r` })
  const foreignProcess = runGateway({ BERTH_URL: tap.url, BERTH_COTERM_TOKEN: foreign.bearer })
  const [url, foreignUrl] = await Promise.all([process.url(), foreignProcess.url()])
  expect(await admin.get(own.path)).toMatchObject({ is_online: true })

  // The other coterm gets nowhere, even with the user's own ticket.
  const { token, ticket } = await ticketFor(owner, server)
  const claims = { server_uuid: server.uuid, console_type: 'xtermjs', jti: ticket } as const
  expect(await view(foreignUrl, token).outcome).toBe('gateway_unavailable')
  expect(await view(foreignUrl, await signViewerToken(foreign.token, claims)).outcome).toBe(
    'bad_ticket',
  )
  for (const body of [{ type: 'xtermjs' }, { type: 'xtermjs', ticket }]) {
    expect((await foreign.client.send('POST', callbackPath(server), body)).status).toBe(404)
  }
  // Nor does the node's own, with a token that no user asked for.
  const unasked = await signViewerToken(own.token, { ...claims, jti: 'made up' })
  expect(await view(url, unasked).outcome).toBe('bad_ticket')
  expect(simulated.requests.filter(({ path }) => /users|proxy$/.test(path))).toEqual([])

  const viewer = view(url, token)
  expect(await viewer.outcome).toBe('ready')
  expect(await view(url, token).outcome).toBe('bad_ticket')
  await expect.poll(() => simulated.users()).toEqual([])
  viewer.socket.send(Buffer.from('someone\r'))
  await expect.poll(() => viewer.output).toContain('Password:')
  viewer.socket.send(Buffer.alloc(64 * 1024 + 1))
  expect(await viewer.ending).toBe(1009)

  // By its own page: a cookie, and Proxmox's framing.
  const entry = (text: string) => fetch(`${url}/?type=xtermjs&token=${text}`)
  const withCookie = (headers) => watchSocket(new WebSocket(`${url}/ws`, { headers }))
  const page = await entry((await ticketFor(owner, server)).token)
  const [cookie, ...attributes] = page.headers.get('set-cookie').split('; ')
  expect(attributes).toEqual(expect.arrayContaining(['Max-Age=30', 'HttpOnly']))
  expect((await entry('nonsense')).status).toBe(400)
  expect(await withCookie({}).ending).toContain('401')
  expect(await withCookie({ cookie: 'token=nonsense' }).ending).toContain('400')
  expect(await withCookie({ cookie, origin: 'http://elsewhere.example' }).ending).toContain('403')
  const framed = withCookie({ cookie })
  await once(framed.socket, 'open')
  for (const frame of ['1:132:43:', '2', '0:6:grüß']) framed.socket.send(frame)
  await expect.poll(() => simulated.consoles.typed(server.vmid, 'serial')).toBe('someone\rgrüß')
  expect(simulated.consoles.size(server.vmid)).toEqual({ columns: 132, rows: 43 })

  const silent = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {})
  await once(silent, 'connect')
  expect(await process.stop('SIGTERM')).toBe(0)
  expect(await framed.ending).toBe('dropped')
  const passwords = simulated.requests.flatMap(({ parameters }) => parameters.password ?? [])
  expect(passwords).not.toEqual([])
  expect(tap.heard).toContain('pve_auth_cookie')
  for (const secret of [simulated.secret, simulated.tokenId, ...passwords]) {
    expect(tap.heard).not.toContain(secret)
  }
  expect(process.output.stderr).not.toMatch(new RegExp(`PVE:|PVEVNC|${own.token}|"level":"error"`))
})

test('what closes a console at the panel closes it at a gateway', async ({
  admin,
  panel,
  site,
  hurry,
}) => {
  // Far longer than the test, so that only an announcement can end the wait.
  hurry({ consoleKeepalive: 600_000 })
  const server = await site.install()
  const serverPath = `/api/admin/servers/${server.uuid}`
  const coterm = await addCoterm(admin, { node_ids: [site.node.id] })
  const tap = await wiretap(panel.url)
  const env = { BERTH_URL: tap.url, BERTH_COTERM_TOKEN: coterm.bearer }
  const url = await runGateway({ ...env, BERTH_COTERM_MAX_CONSOLES: '1' }).url()
  const attempt = async (client) => view(url, (await ticketFor(client, server)).token)

  async function endingAfter(client, change: () => Promise<unknown>) {
    await expect.poll(async () => (await (await fetch(`${url}/healthz`)).json()).consoles).toBe(0)
    const viewer = await attempt(client)
    expect(await viewer.outcome).toBe('ready')
    await change()
    const ending = await viewer.ending
    await expect.poll(() => site.simulated.consoles.connected(server.vmid)).toBe(0)
    return ending
  }

  const leaving = await signIn(panel.url, site.owner.credentials)
  const signOut = async () => {
    expect(await (await attempt(leaving)).outcome).toBe('gateway_unavailable')
    // As when the panel restarts. The gateway keeps the console, and asks again.
    tap.cut()
    await leaving.ok('POST', '/auth/logout')
  }
  expect(await endingAfter(leaving, signOut)).toBe('signed_out')

  const heir = await addUser(admin)
  const handOver = () => admin.ok('PATCH', serverPath, { user_id: heir.id })
  expect(await endingAfter(site.owner.client, handOver)).toBe('owner_changed')

  const attach = (node_ids: number[]) => admin.ok('PUT', `${coterm.path}/nodes`, { node_ids })
  expect(await endingAfter(heir.client, () => attach([]))).toBe('dropped')
  await attach([site.node.id])

  // The VM keeps running, so it is the gateway that must hang up.
  site.simulated.faults.holdNextTask('qmstop')
  const suspend = () => admin.ok('POST', `${serverPath}/settings/suspend`)
  expect(await endingAfter(heir.client, suspend)).toBe('suspended')
})

test('a gateway serves TLS, and says why it cannot start', async ({ admin, panel }) => {
  const { bearer } = await addCoterm(admin)
  const env = { BERTH_URL: panel.url, BERTH_COTERM_TOKEN: bearer }
  const folder = ownFolder()
  const certificate = await makeCertificate()
  const [cert, key] = ['cert', 'key'].map((name) => {
    writeFileSync(join(folder, name), certificate[name])
    return join(folder, name)
  })

  const secure = runGateway({ ...env, BERTH_COTERM_TLS_CERT: cert, BERTH_COTERM_TLS_KEY: key })
  const stranger = runGateway({ ...env, BERTH_COTERM_TOKEN: bearer.replace(/^./, 'x') })
  const { protocol, hostname, port } = new URL(await secure.url())
  expect(protocol).toBe('https:')
  expect(await readCertificate(hostname, Number(port), 20_000)).toMatchObject({
    fingerprint: fingerprintOf(certificate),
  })
  expect(await stranger.exitCode).toBe(1)
  expect(stranger.output.stderr).toMatch(/^The coterm cannot start.*does not know this token/)

  for (const [variables, problem] of [
    [{}, /BERTH_URL: Must be set.*\nBERTH_COTERM_TOKEN: Must be set/],
    [{ ...env, BERTH_COTERM_TOKEN: bearer.slice(17) }, /Must be token_id\|token/],
    [{ ...env, BERTH_COTERM_TLS_CERT: cert }, /Set both/],
    [{ ...env, BERTH_COTERM_TLS_CERT: key, BERTH_COTERM_TLS_KEY: cert }, /Must be the PEM files/],
  ]) {
    expect(() => readGatewayConfig(variables)).toThrow(problem)
  }
})
