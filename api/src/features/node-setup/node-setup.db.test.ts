import { describe, expect, onTestFinished } from 'vitest'
import { startTestNode } from '../../simulator/testing/index.ts'
import { addSite, nodeFields, settled, test, unique } from '../../testing/index.ts'

const SETUP = '/api/admin/node-setup'
const DISCOVERY = `${SETUP}/discovery`
const NODES = '/api/admin/nodes'

/** Afterwards the panel forgets its members, or it would call ports that other tests may take. */
async function startCluster(admin, options = {}) {
  const node = await startTestNode({ peers: ['second', 'third'], ...options })
  const added = async () => (await admin.get(NODES)).filter(({ port }) => port === node.port)
  onTestFinished(async () => {
    for (const { id } of await added()) {
      for (const { uuid } of await admin.get(`/api/admin/servers?filter[node_id]=${id}`)) {
        await admin.ok('DELETE', `/api/admin/servers/${uuid}?no_purge=1`)
      }
      await admin.ok('DELETE', `${NODES}/${id}`)
    }
    await node.close()
  })
  const access = {
    address: `https://${node.host}:${node.port}/#v1:0:18`,
    token: `${node.tokenId}=${node.secret}`,
    tls_fingerprint: node.fingerprint,
  }
  return { node, access, added, discover: () => admin.ok('POST', DISCOVERY, access) }
}

function choiceOf(member, changes = {}) {
  return {
    cluster: member.nodeName,
    name: member.nodeName,
    vm_storage: member.vmStorage,
    backup_storage: member.backupStorage,
    iso_storage: member.isoStorage,
    network: member.bridge,
    template_vmids: member.templates.map(({ vmid }) => vmid),
    ...changes,
  }
}

describe('the guided set-up', () => {
  test('sends the token only past the accepted certificate', async ({ admin, panel }) => {
    const { node, access } = await startCluster(admin, { peers: [] })
    expect(await admin.ok('POST', `${SETUP}/certificate`, { address: access.address })).toEqual({
      address: `${node.host}:${node.port}`,
      subject: 'CN=Berth simulated node',
      issuer: 'CN=Berth simulated node',
      expires_at: expect.stringMatching(/^2\d{3}-/),
      fingerprint: node.fingerprint,
      trusted: false,
    })
    const refusal = (changes) => admin.invalid('POST', DISCOVERY, { ...access, ...changes })
    expect((await refusal({ tls_fingerprint: null })).address).toContain('is not trusted')
    expect((await refusal({ tls_fingerprint: 'ab'.repeat(32) })).address).toContain(
      'not the pinned',
    )
    expect(node.requests).toEqual([])

    expect((await refusal({ token: `${node.tokenId}=wrong` })).token).toContain(
      'refused the API token',
    )
    expect(Object.keys(await refusal({ address: 'two words', token: node.secret }))).toEqual([
      'address',
      'token',
    ])
    node.faults.goOffline()
    expect((await admin.send('POST', DISCOVERY, access)).status).toBe(503)
    expect(panel.logLines.join('')).not.toContain(node.secret)
  })

  test('names what is lacking, with its fix', async ({ admin }) => {
    const { node, access, discover } = await startCluster(admin, { version: 8 })
    const [second, third] = node.peers
    const order = { ...access, location_code: 'never', members: [choiceOf(node)] }

    const mend = node.faults.revokePrivileges('VM.Clone', 'SDN.Use')
    expect(await discover()).toMatchObject({
      members: [],
      findings: [
        {
          code: 'privileges',
          severity: 'blocker',
          subjects: ['VM.Clone', 'SDN.Use'],
          command: expect.stringMatching(/VM\.Monitor[^]*--tokens 'berth@pve!panel'/),
        },
      ],
    })
    await admin.conflict('POST', SETUP, order)
    mend()

    node.faults.revokePrivileges('Sys.AccessNetwork')
    node.switchClusterFirewall(false)
    node.faults.breakBackupStorage('offline')
    for (const { vmid } of node.templates) node.removeMachine(vmid)
    node.editMachine(9100, { config: { ide2: null } })
    node.editMachine(9101, { config: { cicustom: 'user=local:snippets/own.yaml' } })
    node.editMachine(9102, { config: { protection: '1' } })
    second.addMachine(500)
    third.faults.goOffline()

    const { findings, members } = await discover()
    expect(findings.map(({ code }) => code)).toEqual([
      'iso_privileges',
      'firewall_off',
      'serial_console',
    ])
    expect(members).toMatchObject([
      {
        cluster: 'second',
        machines_count: 1,
        findings: [],
        templates: [
          {
            has_cloud_init: false,
            obstacle: { command: 'qm set 9100 --ide2 local-zfs:cloudinit' },
          },
          { obstacle: { code: 'own_snippets' } },
          { obstacle: { code: 'protected' } },
          { name: 'AlmaLinux 9', login_user: 'almalinux', obstacle: null },
        ],
      },
      {
        cluster: 'simulated',
        findings: [
          { code: 'no_backup_storage', command: 'pvesm set local --content backup,iso,vztmpl' },
          { code: 'no_template', command: expect.stringContaining('qm template 9104') },
        ],
      },
      { cluster: 'third', findings: [{ code: 'offline' }] },
    ])
    expect(await admin.invalid('POST', SETUP, order)).toHaveProperty(['members.0.cluster'])
  })

  test('adds all members or none, each at its own address, and the rest later', async ({
    admin,
    panel,
  }) => {
    const { node, access, added } = await startCluster(admin)
    const [second, third] = node.peers
    const location_code = unique('site')
    const order = (changes = {}) => ({
      ...access,
      location_code,
      members: [choiceOf(node), choiceOf(second, changes)],
    })
    for (const [field, value] of Object.entries({
      vm_storage: node.vmStorage,
      network: 'vmbr1',
      template_vmids: [9000],
      address: `${third.host}:${third.port}`,
    })) {
      expect(Object.keys(await admin.invalid('POST', SETUP, order({ [field]: value })))).toEqual([
        `members.1.${field}`,
      ])
    }
    expect(await added()).toEqual([])

    // Both pass the checks, and one then fails in the database.
    const replies = await Promise.all(
      [order(), { ...order(), location_code: `${location_code}-b` }].map((body) =>
        admin.send('POST', SETUP, body),
      ),
    )
    expect(replies.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 422])
    expect(await admin.get(`/api/admin/locations?filter[*]=${location_code}`)).toMatchObject([
      { nodes_count: 2 },
    ])
    const [other, first] = await added()
    expect(other).toMatchObject({
      fqdn: second.host,
      tls_fingerprint: second.fingerprint,
      memory: second.memoryBytes,
      disk: second.diskBytes,
      cluster_id: first.cluster_id,
      cluster_name: 'simulated',
      cluster_members: ['second', 'simulated', 'third'],
    })
    expect(await admin.get(`${NODES}/${other.id}/template-groups`)).toMatchObject([
      { name: 'Debian', templates: { data: [{ name: 'Debian 13', vmid: 9100 }, { vmid: 9101 }] } },
      { name: 'Ubuntu', templates: { data: [{ name: 'Ubuntu 24.04', login_user: 'ubuntu' }] } },
      { name: 'AlmaLinux' },
    ])

    // With the stored token.
    const known = { node_id: first.id }
    const { members } = await admin.ok('POST', DISCOVERY, known)
    expect(members.map(({ node_id }) => node_id)).toEqual([other.id, first.id, null])
    expect(
      await admin.invalid('POST', DISCOVERY, { ...known, address: access.address }),
    ).toHaveProperty('node_id')
    const [last] = await admin.ok('POST', SETUP, {
      ...known,
      location_id: first.location_id,
      members: [choiceOf(third)],
    })
    expect(last).toMatchObject({ fqdn: third.host, cluster_id: first.cluster_id })

    node.faults.goOffline()
    const states = async () => (await added()).map(({ health }) => health.state)
    await expect.poll(states).toEqual(['online', 'offline', 'online'])
    const activity = await panel.services.db.query.selectFrom('activity').selectAll().execute()
    expect(JSON.stringify([activity, await added()])).not.toContain(node.secret)
  })

  test('reaches a member through another if its own address leads nowhere', async ({ admin }) => {
    const { node, access, added, discover } = await startCluster(admin, { peers: ['second'] })
    const [second] = node.peers
    second.faults.hideFromOutside()
    expect((await discover()).members[0]).toMatchObject({
      address: `${node.host}:${node.port}`,
      findings: [{ code: 'forwarded', subjects: [node.nodeName] }],
    })
    await admin.ok('POST', SETUP, {
      ...access,
      location_code: unique('site'),
      members: [choiceOf(second)],
    })
    await expect.poll(added).toMatchObject([{ fqdn: node.host, health: { state: 'online' } }])
    second.faults.goOffline()
    await expect
      .poll(added)
      .toMatchObject([{ health: { problem: expect.stringContaining('as offline') } }])
  })
})

test('members added one by one find each other, and namesakes of another cluster stay apart', async ({
  admin,
}) => {
  const ours = await startCluster(admin, { peers: ['second'] })
  const theirs = await startCluster(admin, { peers: ['second'] })
  const lone = await startCluster(admin, { peers: [] })
  const [second] = ours.node.peers
  const hasName = { cluster_name: 'simulated' }

  // The servers come first, and have to move with their nodes.
  const refusal = { message: 'not now', times: Infinity }
  const mends = [ours.node, second].map(({ faults }) => faults.refuse(/cluster\/status/, refusal))
  const site = await addSite(admin, ours.node)
  const server = await site.install()
  const add = (node) => admin.ok('POST', NODES, nodeFields(node, site.location.id))
  const sibling = await addSite(admin, second)
  await Promise.all([theirs.node.peers[0], lone.node].map(add))
  const twin = await settled(admin, await sibling.create({ vmid: server.vmid }))
  for (const mend of mends) mend()

  // One of the two cannot join while both have a server with that VMID, and keeps asking.
  const asked = () => ours.node.requests.filter(({ path }) => path.endsWith('/certificates/info'))
  await expect.poll(() => asked().length).toBeGreaterThan(2)
  expect((await ours.added()).filter(({ cluster_name }) => cluster_name)).toHaveLength(1)
  const reports = () => admin.get('/api/admin/activity?filter[*]=cannot join')
  await expect
    .poll(reports)
    .toMatchObject([
      { outcome: 'failure', summary: expect.stringContaining(`both have VMID ${server.vmid}.`) },
    ])
  const askedBefore = asked().length
  await expect.poll(() => asked().length).toBeGreaterThan(askedBefore + 1)
  expect(await reports()).toHaveLength(1)
  await admin.ok('DELETE', `/api/admin/servers/${twin.uuid}?no_purge=1`)

  await expect.poll(ours.added).toMatchObject([hasName, hasName])
  await expect.poll(theirs.added).toMatchObject([hasName])
  const all = [...(await ours.added()), ...(await theirs.added()), ...(await lone.added())]
  const ids = all.map(({ cluster_id }) => cluster_id)
  expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 0, 2, 3])
  expect(await admin.get(`${NODES}?filter[cluster_id]=${ids[0]}`)).toHaveLength(2)
  expect((await theirs.discover()).members.map(({ node_id }) => node_id)).toEqual([all[2].id, null])

  expect(
    await admin.invalid('POST', '/api/admin/servers', sibling.order({ vmid: server.vmid })),
  ).toHaveProperty('vmid')
  const next = await settled(admin, await sibling.create())
  expect(next).toMatchObject({ power: 'running' })
  expect(second.machines()[1].config.scsi0).toMatch(/^local-zfs:/)

  // Pointed at a lone node, a member leaves its cluster.
  await admin.ok('DELETE', `${NODES}/${all[3].id}`)
  await admin.ok('PUT', `${NODES}/${all[2].id}`, nodeFields(lone.node, site.location.id))
  await expect.poll(lone.added).toMatchObject([{ cluster_name: null }])
})
