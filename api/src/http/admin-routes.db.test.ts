/** Scripts written for Convoy call these paths with these names, so none of them may change. */
import { expect } from 'vitest'
import { addToken, addUser, type Client, test, unique } from '../testing/index.ts'

/** The same handlers answer under /api/admin, whose paths the authorization matrix holds still. */
const API = '/api/application'

function pathsOf({ node, group, pool }) {
  const nodePath = `${API}/nodes/${node.id}`
  const groupPath = `${nodePath}/template-groups/${group.uuid}`
  return { nodePath, groupPath, poolPath: `${API}/address-pools/${pool.id}` }
}

function expectFields(entity: object, names: string) {
  expect(Object.keys(entity)).toEqual(expect.arrayContaining(names.split(' ')))
}

/** Each filter finds the row with its first value, and not with its second. */
async function expectFilters(
  client: Client,
  path: string,
  row,
  filters: Record<string, unknown[]>,
) {
  const { body } = await client.send('GET', path)
  expect(body.meta.pagination, path).toMatchObject({ per_page: 50, current_page: 1, links: {} })
  expectFields(body.meta.pagination, 'total count total_pages')
  for (const [name, [matching, other = 999_999]] of Object.entries(filters)) {
    const finds = async (value) =>
      (await client.get(`${path}?filter[${name}]=${value}`)).some(
        (each) => (each.uuid ?? each.id) === (row.uuid ?? row.id),
      )
    expect([await finds(matching), await finds(other)], `${path} ${name}`).toEqual([true, false])
  }
}

/** Creates, changes and deletes one. `inspect` sees it in between. */
async function expectCrud(client: Client, path: string, [fields, changes]: object[], inspect) {
  const created = await client.send('POST', path, fields)
  expect(created.status, JSON.stringify(created.body)).toBe(200)
  const rowPath = `${path}/${created.body.data.uuid ?? created.body.data.id}`
  const row = await client.ok('PUT', rowPath, { ...fields, ...changes })
  expect(row, path).toMatchObject(changes)
  await inspect(row, rowPath)
  expect((await client.send('DELETE', rowPath)).status, path).toBe(204)
  expect((await client.send('DELETE', rowPath)).status, path).toBe(404)
}

test('the API keeps locations, nodes, users and coterms', async ({ admin, site }) => {
  const { client } = await addToken(admin)
  const [locations, nodes, users, coterms] = ['locations', 'nodes', 'users', 'coterms'].map(
    (name) => `${API}/${name}`,
  )
  const { node } = site
  const { nodePath, poolPath } = pathsOf(site)

  const place = [{ short_code: 'fra', description: null }, { description: 'Frankfurt' }]
  await expectCrud(client, locations, place, async (row, path) => {
    expectFields(await client.get(path), 'id short_code description nodes_count servers_count')
    await expectFilters(client, locations, row, { '*': ['frank'], short_code: ['fra'] })
  })
  await client.conflict('DELETE', `${locations}/${site.location.id}`)

  const { token_id: _, secret: __, ...withoutToken } = site.fields
  expectFields(
    await client.ok('PUT', nodePath, withoutToken),
    'id location_id name cluster verify_tls fqdn port memory memory_overallocate memory_allocated disk disk_overallocate disk_allocated vm_storage backup_storage iso_storage network coterm_id servers_count',
  )
  const ofNode = {
    '*': [node.name],
    name: [node.name],
    fqdn: [node.fqdn],
    location_id: [node.location_id],
  }
  await expectFilters(client, nodes, node, { ...ofNode, id: [`9999,${node.id}`], coterm_id: [''] })
  await expectFilters(client, `${poolPath}/attached-nodes`, node, ofNode)

  const email = `${unique('ada')}@example.com`
  const person = [{ name: 'A', email, password: null, root_admin: false }, { name: 'Ada' }]
  await expectCrud(client, users, person, async (row, path) => {
    expectFields(await client.get(path), 'id name email email_verified_at root_admin servers_count')
    expect(await client.ok('PATCH', path, { password: null })).toEqual(row)
    const filters = { '*': ['ada'], id: [row.id], name: ['ada'], email: [email, 'ada'] }
    await expectFilters(client, users, row, filters)
  })

  const relay = { name: 'Relay', is_tls_enabled: 0, fqdn: 'localhost', port: 2115, node_ids: [] }
  await expectCrud(client, coterms, [relay, { port: 2116 }], async (row, path) => {
    expectFields(row, 'id name is_tls_enabled fqdn port nodes_count')
    expect(Object.keys(await client.get(path))).not.toContain('token')
    expectFields(await client.ok('POST', `${path}/reset-coterm-token`), 'id token_id token')
    await expectFilters(client, coterms, row, { '*': ['rel'], name: ['Relay'] })
    await client.ok('PUT', `${path}/nodes`, { node_ids: [node.id] })
    await expectFilters(client, `${path}/nodes`, node, { '*': [node.name] })
    await expectFilters(client, nodes, node, { coterm_id: [row.id, ''] })
    await client.ok('PUT', `${path}/nodes`, { node_ids: [] })
  })
})

test('the API keeps ISOs, templates, IPAM and servers', async ({ admin, site }) => {
  const { client } = await addToken(admin)
  const { simulated, node, pool } = site
  const { nodePath, groupPath, poolPath } = pathsOf(site)
  const server = await site.install()

  const isos = `${nodePath}/isos`
  const unused = { link: null, checksum_algorithm: null, checksum: null }
  const file = { should_download: false, name: 'A', file_name: simulated.isos[0].fileName }
  const hidden = { name: 'Hidden', hidden: true }
  await expectCrud(client, isos, [{ ...file, ...unused, hidden: false }, hidden], (row) =>
    expectFilters(client, isos, row, { name: ['Hidden'] }),
  )

  for (const [path, fields, names] of [
    [`${nodePath}/template-groups`, {}, 'uuid name hidden templates order_column'],
    [`${groupPath}/templates`, { vmid: site.template.vmid }, 'uuid name hidden order_column'],
  ] as const) {
    await expectCrud(client, path, [{ name: 'A', hidden: 0, ...fields }, hidden], async (row) => {
      expectFields(row, names)
      const order = (await client.get(path)).map(({ id }) => id).toReversed()
      await client.ok('POST', `${path}/reorder`, { order })
      expect((await client.send('GET', path)).body).toEqual({
        data: order.map((id) => expect.objectContaining({ id })),
      })
    })
  }

  const pools = `${API}/address-pools`
  await expectCrud(
    client,
    pools,
    [{ name: 'A', node_ids: [] }, { name: 'Spare' }],
    async (row, path) => {
      expectFields(await client.get(path), 'id name nodes_count addresses_count')
      await expectFilters(client, pools, row, { '*': ['spa'], name: ['Spare'] })
    },
  )

  const addresses = `${poolPath}/addresses`
  const entry = { type: 'ipv4', address: '192.0.2.50', cidr: 24, gateway: '192.0.2.1' }
  const unassigned = { ...entry, mac_address: null, server_id: null }
  await expectCrud(client, addresses, [unassigned, { mac_address: 'bc:24:11:00:00:01' }], (row) => {
    expectFields(row, 'id address_pool_id server_id type address cidr gateway mac_address')
    return expectFilters(client, addresses, row, {
      '*': [entry.address],
      address: [entry.address, '192.0.2.5'],
      type: ['ipv4', 'ipv6'],
      server_id: ['', server.internal_id],
    })
  })
  const [held] = await client.get(
    `${addresses}?filter[server_id]=${server.internal_id}&include=server`,
  )
  expectFields(
    held.server.data,
    'id uuid uuid_short node_id user_id vmid hostname name description status',
  )

  const servers = `${API}/servers`
  await expectFilters(client, servers, server, {
    '*': ['web-1'],
    name: ['web-1'],
    node_id: [node.id],
    user_id: [site.owner.id],
    address_pool_id: [pool.id],
  })
  const changes = { name: 'b', hostname: 'b', user_id: (await addUser(admin)).id, status: null }
  const path = `${servers}/${server.uuid}`
  const changed = await client.ok('PATCH', path, { ...changes, vmid: server.vmid })
  expect(changed).toMatchObject({ ...changes, vmid: server.vmid })
  expectFields(changed, 'id internal_id uuid node_id description usages limits')
  expectFields(changed.limits, 'cpu memory disk snapshots backups bandwidth mac_address addresses')
  const included = { user: { data: { id: changes.user_id } }, node: { data: { id: node.id } } }
  expect(await client.get(`${path}?include=user,node`)).toMatchObject(included)
  expect(await client.get(`${servers}?include=user,node`)).toMatchObject([included])
  for (const inUse of [nodePath, poolPath, `${API}/users/${changes.user_id}`]) {
    await client.conflict('DELETE', inUse)
  }
})
