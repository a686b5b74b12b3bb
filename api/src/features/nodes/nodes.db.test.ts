import { describe, expect, onTestFinished } from 'vitest'
import { startTestNode } from '../../simulator/testing/index.ts'
import { nodeFields, test } from '../../testing/index.ts'

const NODES = '/api/admin/nodes'
const TEST = `${NODES}/test-connection`

describe('a node', () => {
  test('shows its health, and never its secret', async ({ panel, admin, site }) => {
    await site.health('online')
    const node = await admin.get(site.nodePath)
    expect(node).toMatchObject({
      simulated: true,
      health: { version: expect.stringMatching(/^9\./), problem: null },
    })

    const stored = await panel.services.db.query.selectFrom('nodes').selectAll().execute()
    expect(JSON.stringify([node, stored])).not.toContain(site.simulated.secret)
    expect(JSON.stringify(node)).not.toContain('secret')
  })

  test('keeps its secret and pin when they are left blank', async ({ admin, site }) => {
    const blank = {
      token_id: '',
      secret: '',
      tls_fingerprint: '',
      verify_tls: undefined,
      port: null,
    }
    expect(
      await admin.ok('PUT', site.nodePath, { ...site.fields, ...blank, name: 'renamed' }),
    ).toMatchObject({
      name: 'renamed',
      tls_fingerprint: site.simulated.fingerprint,
    })
    expect(await site.install()).toMatchObject({ power: 'running' })

    await admin.ok('PUT', site.nodePath, { ...site.fields, secret: 'wrong' })
    await site.health('offline')
    expect((await admin.get(site.nodePath)).health.problem).toMatch(/token/i)
  })

  test('is pinned at first contact, and then refuses another certificate', async ({
    admin,
    site,
  }) => {
    const fields = { ...site.fields, tls_fingerprint: null }
    await admin.ok('PUT', site.nodePath, { ...fields, verify_tls: true })
    await site.health('offline')
    await admin.ok('PUT', site.nodePath, fields)
    await site.health('online')
    expect(await admin.get(site.nodePath)).toMatchObject({
      tls_fingerprint: site.simulated.fingerprint,
    })

    await site.simulated.faults.changeCertificate()
    await expect
      .poll(async () => (await admin.get(site.nodePath)).health.problem)
      .toMatch(/certificate/i)
    const pasted = site.simulated.fingerprint.toLowerCase().replaceAll(':', '')
    await admin.ok('PUT', site.nodePath, { ...fields, tls_fingerprint: pasted })
    await site.health('online')
  })

  test('with servers may change its address, but not to that of another host', async ({
    admin,
    site,
  }) => {
    await site.install()
    const other = await startTestNode()
    onTestFinished(() => other.close())
    const elsewhere = nodeFields(other, site.location.id)

    expect(await admin.invalid('PUT', site.nodePath, elsewhere)).toEqual({
      fqdn: 'This seems to be another node: it does not have web-1.',
    })
    expect(await admin.invalid('PUT', site.nodePath, { ...elsewhere, secret: '' })).toEqual({
      secret: 'Enter the secret again: the stored one is never sent to another address.',
    })
    await admin.ok('PUT', site.nodePath, { ...site.fields, fqdn: 'localhost' })
  })

  test('that is over capacity can be changed, but not made smaller', async ({
    admin,
    panel,
    site,
  }) => {
    await site.create()
    const memory = 2 ** 29
    await panel.services.db.query
      .updateTable('nodes')
      .set({ memory })
      .where('id', '=', site.node.id)
      .execute()
    await admin.ok('PUT', site.nodePath, { ...site.fields, memory, name: 'renamed' })
    expect(
      await admin.invalid('PUT', site.nodePath, { ...site.fields, memory: memory / 2 }),
    ).toEqual({
      memory: 'Servers on this node already have 1 GiB of memory.',
    })
  })

  test('gets bad settings named', async ({ admin, site }) => {
    const bad = { fqdn: 'https://pve.example.com:8006', port: 70_000, token_id: 'root', memory: -1 }
    expect(
      Object.keys(await admin.invalid('POST', NODES, { ...site.fields, ...bad })).toSorted(),
    ).toEqual(Object.keys(bad).toSorted())
    expect(await admin.invalid('POST', NODES, site.fields)).toEqual({
      fqdn: 'This node has already been added.',
    })
    expect(
      await admin.invalid('PUT', site.nodePath, { ...site.fields, location_id: 999_999 }),
    ).toHaveProperty('location_id')
  })

  test('is filtered by ids, location and coterm, and holds its location in place', async ({
    admin,
    site,
  }) => {
    const { id } = site.node
    expect(await admin.get(`${NODES}?filter[id]=999, ${id}&filter[coterm_id]=`)).toMatchObject([
      { id },
    ])
    expect(await admin.get(`${NODES}?filter[location_id]=999999`)).toEqual([])
    expect(await admin.get(`${NODES}?filter[coterm_id]=1`)).toEqual([])
    expect(await admin.get(`${NODES}?filter[state]=maintenance`)).toEqual([])
    expect(await admin.get(`${NODES}?filter[state]=offline`)).toEqual([])
    await expect
      .poll(() => admin.get(`${NODES}?filter[id]=${id}&filter[state]=online&sort=-memory_share`))
      .toMatchObject([{ id }])

    const locationPath = `/api/admin/locations/${site.location.id}`
    const sameCode = { short_code: site.location.short_code.toUpperCase() }
    expect(await admin.invalid('POST', '/api/admin/locations', sameCode)).toHaveProperty(
      'short_code',
    )
    expect(await admin.ok('PUT', locationPath, sameCode)).toMatchObject({
      ...sameCode,
      nodes_count: 1,
    })
    expect(await admin.conflict('DELETE', locationPath)).toContain(site.node.name)
    await admin.ok('DELETE', site.nodePath)
    await admin.ok('DELETE', locationPath)
  })

  test("a deleted node's connections are closed, and no other's", async ({
    panel,
    admin,
    site,
  }) => {
    const { drivers } = panel.services
    const other = await admin.ok('POST', '/api/admin/nodes', {
      ...site.fields,
      name: 'other',
      cluster: 'other',
    })
    const [kept, dropped] = [await drivers.forNode(site.node.id), await drivers.forNode(other.id)]
    await admin.ok('DELETE', `/api/admin/nodes/${other.id}`)
    await expect.poll(() => dropped.survey().catch(String)).toContain('The driver is closed.')
    await kept.survey()
  })
})

describe('testing a connection', () => {
  test('reports a ready node, with the stored secret standing in', async ({ admin, site }) => {
    expect(await admin.invalid('POST', TEST, { ...site.fields, secret: '' })).toHaveProperty(
      'secret',
    )
    expect(
      await admin.ok('POST', TEST, { ...site.fields, secret: '', node_id: site.node.id }),
    ).toMatchObject({
      connected: true,
      simulated: true,
      memory: site.simulated.memoryBytes,
      problems: [],
    })
  })

  test('does not send the stored secret to another address', async ({ admin, site }) => {
    const moved = { ...site.fields, secret: '', node_id: site.node.id, fqdn: 'localhost' }
    expect((await admin.invalid('POST', TEST, moved)).secret).toContain('Enter the secret again')
  })

  test('names what is wrong', async ({ admin, site }) => {
    const attempt = (changes) => admin.ok('POST', TEST, { ...site.fields, ...changes })
    expect(await attempt({ verify_tls: true })).toMatchObject({
      connected: false,
      certificate: { fingerprint: site.simulated.fingerprint, trusted: false },
    })
    expect(await attempt({ network: 'vmbr9' })).toMatchObject({
      problems: [expect.stringContaining('vmbr9')],
    })
    expect((await attempt({ iso_storage: 'backups' })).warnings).toEqual([
      'Storage "backups" does not take ISOs. Use one of: local.',
    ])
    site.simulated.faults.revokePrivileges('Sys.AccessNetwork')
    expect(await attempt({})).toMatchObject({
      problems: [],
      warnings: [expect.stringContaining('lacks Sys.AccessNetwork')],
    })
    site.simulated.faults.goOffline()
    expect(await attempt({})).toMatchObject({ connected: false, certificate: null })
  })
})

describe('a template', () => {
  test('must be one on the node, with cloud-init', async ({ admin, site }) => {
    const add = async (vmid) =>
      (await admin.invalid('POST', `${site.groupPath}/templates`, { name: 'T', vmid })).vmid
    site.simulated.addMachine(700)
    site.simulated.addMachine(701, {
      config: { template: '1', scsi0: 'local-lvm:base-701-disk-0,size=2G' },
    })

    expect(await add(699)).toBe('The node has no VM 699.')
    expect(await add(700)).toContain('is not a template')
    expect(await add(701)).toContain('no cloud-init drive')
  })

  test('can be renamed but not added while the node is down', async ({ admin, site }) => {
    site.simulated.faults.goOffline()
    const { uuid, vmid } = site.template
    expect(
      (await admin.send('POST', `${site.groupPath}/templates`, { name: 'New', vmid })).status,
    ).toBe(503)
    await admin.ok('PUT', `${site.groupPath}/templates/${uuid}`, {
      name: 'Renamed',
      vmid,
      hidden: true,
    })
    await admin.ok('PUT', site.groupPath, { name: 'Linux' })

    expect(await admin.get(`${site.nodePath}/template-groups`)).toMatchObject([
      {
        name: 'Linux',
        order_column: 1,
        templates: { data: [{ name: 'Renamed', hidden: true, login_user: 'debian' }] },
      },
    ])
  })

  test('is reached only through its own group, and goes with it', async ({ admin, site }) => {
    const groups = `${site.nodePath}/template-groups`
    expect(await admin.invalid('POST', groups, { name: 'Debian' })).toHaveProperty('name')
    const other = await admin.ok('POST', groups, { name: 'Ubuntu' })
    expect(
      (await admin.send('DELETE', `${groups}/${other.uuid}/templates/${site.template.uuid}`))
        .status,
    ).toBe(404)

    await admin.ok('DELETE', site.groupPath)
    expect(await admin.get(groups)).toMatchObject([{ name: 'Ubuntu', order_column: 2 }])
    expect(await admin.invalid('POST', '/api/admin/servers', site.order())).toHaveProperty(
      'template_uuid',
    )
  })
})
