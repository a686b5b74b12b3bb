import { createHmac } from 'node:crypto'
import { sql } from 'kysely'
import { expect } from 'vitest'
import { eagerTest as test, unique } from '../../testing/index.ts'
import { ticketFor } from '../consoles/testing/viewer.ts'
import { addCoterm, callbackPath } from './testing/coterm.ts'

const LIST = '/api/admin/coterms'

test('an admin manages coterms and their nodes, and sees each token once', async ({
  admin,
  panel,
  site,
}) => {
  const { id: nodeId, name: nodeName } = site.node
  const name = unique('edge')
  const first = await addCoterm(admin, { name, fqdn: ' Ｅdge.Example.COM ', node_ids: [nodeId] })
  expect(first).toMatchObject({ fqdn: 'edge.example.com', port: 2115, nodes_count: 1 })
  expect(first.bearer).toMatch(/^\w{16}\|\w{64}$/)
  const stored = await sql`select * from coterms, activity`.execute(panel.services.db.query)
  const seen = [await admin.get(first.path), await admin.get(`${LIST}?filter[name]=${name}`)]
  expect(seen).toMatchObject([{ name }, [{ name }]])
  expect(JSON.stringify([seen, stored.rows])).not.toContain(first.token)

  for (const fqdn of ['https://a.example', 'a.example:2115', 'a.example; script-src *', '::1']) {
    expect(await admin.invalid('POST', LIST, { name, fqdn })).toHaveProperty('fqdn')
  }
  expect(await admin.invalid('PUT', `${first.path}/nodes`, { node_ids: [999_999] })).toEqual({
    node_ids: 'There is no node 999999.',
  })
  expect(await admin.conflict('DELETE', first.path)).toContain(nodeName)

  const nodesOf = (id) => admin.get(`/api/admin/nodes?filter[id]=${nodeId}&filter[coterm_id]=${id}`)
  const second = await addCoterm(admin)
  await admin.ok('PUT', `${second.path}/nodes`, { node_ids: [nodeId] })
  await admin.ok('PUT', second.path, { name: 'Renamed', fqdn: 'b.example' })
  await admin.ok('PUT', site.nodePath, site.fields)
  expect(await admin.get(`${second.path}/nodes`)).toMatchObject([{ coterm_id: second.id }])
  expect([await nodesOf(first.id), await nodesOf('')]).toEqual([[], []])

  site.simulated.faults.revokePrivileges('User.Modify')
  const problemsWith = async (changes) =>
    (await admin.ok('POST', '/api/admin/nodes/test-connection', { ...site.fields, ...changes }))
      .problems
  expect(await problemsWith({ node_id: nodeId })).toEqual([expect.stringContaining('User.Modify')])
  expect(await problemsWith({ node_id: nodeId, coterm_id: null })).toEqual([])

  const unknown = { ...site.fields, coterm_id: 999_999 }
  expect(await admin.invalid('PUT', site.nodePath, unknown)).toHaveProperty('coterm_id')
  await admin.ok('PUT', site.nodePath, { ...site.fields, coterm_id: null })
  expect(await nodesOf('')).toHaveLength(1)
  await admin.ok('DELETE', second.path)

  await first.client.ok('POST', '/api/coterm/check-in')
  expect(await admin.get(first.path)).toMatchObject({ is_online: true })
  await sql`update coterms set last_seen_at = now() - interval '2 min'`.execute(
    panel.services.db.query,
  )
  await expect.poll(() => admin.get(first.path)).toMatchObject({ is_online: false })
  const renewed = await admin.ok('POST', `${first.path}/reset-coterm-token`)
  expect(renewed).toMatchObject({ token: expect.stringMatching(/^\w{64}$/), last_seen_at: null })
  expect((await first.client.send('POST', '/api/coterm/check-in')).status).toBe(401)
})

test("the panel speaks as Convoy's gateway expects, and gives only what a user asked for", async ({
  admin,
  panel,
  site,
  hurry,
}) => {
  const server = await site.install()
  const { simulated } = site
  const owner = site.owner.client
  const coterm = await addCoterm(admin, { node_ids: [site.node.id], software: 'convoy' })
  const callBack = (type: string) => coterm.client.send('POST', callbackPath(server), { type })
  const refusal = async (type: string) => {
    const { status, body } = await callBack(type)
    return [status, body.code]
  }
  expect(await refusal('novnc')).toEqual([403, 'bad_ticket'])

  const session = await ticketFor(owner, server, 'novnc')
  expect(session).toMatchObject({ is_tls_enabled: false, fqdn: '127.0.0.1', port: 2115 })
  const [header, payload, signature] = session.token.split('.')
  const decoded = (part: string) => JSON.parse(Buffer.from(part, 'base64url').toString())
  const claims = decoded(payload)
  expect(decoded(header).alg).toBe('HS256')
  expect(claims).toMatchObject({
    server_uuid: server.uuid,
    console_type: 'novnc',
    exp: claims.iat + 60,
  })
  expect(
    createHmac('sha256', coterm.token).update(`${header}.${payload}`).digest('base64url'),
  ).toBe(signature)

  expect(await refusal('xtermjs')).toEqual([403, 'bad_ticket'])
  const replies = await Promise.all([callBack('novnc'), callBack('novnc'), callBack('novnc')])
  expect(replies.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 403, 403])
  const graphical = replies.find(({ status }) => status === 200).body.data
  expect(graphical).toMatchObject({
    node_fqdn: simulated.host,
    node_port: simulated.port,
    node_pve_name: simulated.nodeName,
    vmid: server.vmid,
    port: 5900,
    password: graphical.ticket.slice(0, 8),
    pve_auth_cookie: expect.stringMatching(/^PVE:berth-console-/),
  })
  await ticketFor(owner, server, 'xtermjs')
  const serial = (await callBack('xtermjs')).body.data
  expect(simulated.users().map(({ userid }) => userid)).toContain(
    `${serial.username}@${serial.realm_type}`,
  )

  // Another coterm can neither keep this console nor end it.
  const { client: other } = await addCoterm(admin)
  const consolePath = `/api/coterm/consoles/${serial.console_id}`
  expect((await other.ok('POST', `${consolePath}/renew`)).ending).not.toBeNull()
  await other.ok('DELETE', consolePath)
  hurry({ consoleKeepalive: 1, consolePass: 0 })
  expect(await coterm.client.ok('POST', `${consolePath}/renew`)).toEqual({ ending: null })
  await coterm.client.ok('DELETE', `/api/coterm/consoles/${graphical.console_id}`)
  await expect.poll(() => simulated.users()).toEqual([])

  await ticketFor(owner, server)
  simulated.editMachine(server.vmid, { config: { serial0: null } })
  expect(await refusal('xtermjs')).toEqual([409, 'no_serial_port'])

  // The user is made, and the panel never hears of it.
  await ticketFor(owner, server, 'novnc')
  simulated.faults.loseReply(/POST \/access\/users/)
  expect(await refusal('novnc')).toEqual([503, 'node_unreachable'])
  const removals = () =>
    simulated.requests.filter(
      ({ method, path }) => method === 'DELETE' && path.startsWith('/access/users/'),
    )
  await expect.poll(removals).toHaveLength(4)
  await expect.poll(() => simulated.users()).toEqual([])

  // A grant that never ends stands for a process that died in the middle of one.
  await ticketFor(owner, server, 'novnc')
  const mend = simulated.faults.hang(/PUT \/access\/acl/)
  const stuck = refusal('novnc')
  await expect.poll(() => simulated.users()).toHaveLength(1)
  await sql`update console_passes set revoke_at = now()`.execute(panel.services.db.query)
  await expect.poll(() => simulated.users()).toEqual([])
  mend()
  expect(await stuck).toEqual([503, 'unavailable'])

  await ticketFor(owner, server, 'novnc')
  await admin.ok('POST', `/api/admin/servers/${server.uuid}/settings/suspend`)
  expect(await refusal('novnc')).toEqual([409, 'suspended'])
})
