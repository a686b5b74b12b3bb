import { describe, expect } from 'vitest'
import { adminPath, gone, settled, test } from '../../testing/index.ts'

describe('deleting a server', () => {
  test('destroys its VM, and only then frees its address and capacity', async ({ admin, site }) => {
    const server = await site.install()
    const destroy = site.simulated.faults.holdNextTask('qmdestroy')
    await admin.ok('DELETE', adminPath(server))
    await destroy.started

    expect(await admin.get(adminPath(server))).toMatchObject({ status: 'deleting' })
    expect(await site.freeAddresses()).not.toContain('192.0.2.10')
    expect(await admin.conflict('DELETE', adminPath(server))).toContain('already being deleted')
    const stream = await site.owner.client.listen()
    destroy.release()
    await gone(admin, server)
    await expect
      .poll(() => stream.changes)
      .toContainEqual({ resource: 'server', server: server.uuid, removed: true })
    stream.close()

    expect(site.simulated.machines()).toEqual([])
    expect(await site.freeAddresses()).toContain('192.0.2.10')
    expect(await admin.get(site.nodePath)).toMatchObject({ memory_allocated: 0, disk_allocated: 0 })
    expect((await site.owner.client.get('/api/client/activity'))[0]).toMatchObject({
      summary: 'Deleted the server',
      server: { name: 'web-1', uuid_short: null },
    })
  })

  test('whose VM never existed works, and so does deleting its node', async ({ admin, site }) => {
    site.simulated.removeMachine(site.template.vmid)
    const server = await settled(admin, await site.create())
    expect(server).toMatchObject({ status: 'install_failed' })
    expect(await admin.conflict('DELETE', site.nodePath)).toContain('web-1')

    await admin.ok('DELETE', adminPath(server))
    await gone(admin, server)
    expect(await admin.get(site.nodePath)).toMatchObject({ memory_allocated: 0, disk_allocated: 0 })
    await admin.ok('DELETE', site.nodePath)
    expect(await site.freeAddresses()).toHaveLength(5)
  })

  test('that was ordered on a dead node works while the node stays dead', async ({
    admin,
    site,
    hurry,
  }) => {
    hurry({ nodeOutage: 1 })
    site.simulated.faults.goOffline()
    const server = await settled(admin, await site.create())
    expect(server.operation.failure).toContain('could not be reached')

    await admin.ok('DELETE', adminPath(server))
    await gone(admin, server)
    expect(await site.freeAddresses()).toHaveLength(5)
  })

  test('whose VM is already gone succeeds', async ({ admin, site }) => {
    const server = await site.install()
    site.simulated.removeMachine(server.vmid)
    await admin.ok('DELETE', adminPath(server))
    await gone(admin, server)
    expect(await site.freeAddresses()).toHaveLength(5)
  })

  test.for([
    ["is marked as another's", { config: { description: 'my own VM' } }],
    ['has moved to another node', { node: 'elsewhere' }],
  ] as const)(
    'fails when the VM %s, and forgetting then reserves its address',
    async ([, edit], { admin, site }) => {
      const server = await site.install()
      site.simulated.editMachine(server.vmid, edit)
      await admin.ok('DELETE', adminPath(server))
      expect(await settled(admin, server)).toMatchObject({ status: 'deletion_failed' })

      await admin.ok('DELETE', adminPath(server), { no_purge: true })
      await gone(admin, server)
      expect(site.simulated.machines()).toMatchObject([{ status: 'running' }])
      expect(await admin.get(`${site.poolPath}/addresses?filter[state]=reserved`)).toMatchObject([
        { address: '192.0.2.10', reserved_note: expect.stringContaining('web-1') },
      ])
    },
  )

  test('by forgetting it, and then its node, quietly ends the work in progress', async ({
    panel,
    admin,
    site,
  }) => {
    const server = await site.install({ start_on_completion: false })
    const { faults, requests } = site.simulated
    const deliver = faults.hang(/^GET .*\/tasks\/.*\/status$/)
    const [earlierRequests, earlierLines] = [requests.length, panel.logLines.length]
    await admin.ok('PATCH', `/api/client/servers/${server.id}/state`, { state: 'start' })
    await expect
      .poll(() => requests.slice(earlierRequests).some(({ path }) => path.includes('/tasks/')))
      .toBe(true)
    await admin.ok('DELETE', `${adminPath(server)}?no_purge=1`)
    await admin.ok('DELETE', site.nodePath)
    deliver()

    const logged = () => panel.logLines.slice(earlierLines).join('')
    await expect.poll(logged).toContain('taken from this worker')
    expect(logged()).not.toContain('no such node')
    // The meter and the sweeper pass over a node's fault, and log anything else as an error.
    await expect(panel.services.drivers.forNode(site.node.id)).rejects.toMatchObject({
      fault: 'unreachable',
    })
  })

  test('is refused during its install, as is deleting what it depends on', async ({
    admin,
    site,
  }) => {
    const clone = site.simulated.faults.holdNextTask('qmclone')
    const server = await site.create()
    await clone.started
    const templatePath = `${site.groupPath}/templates/${site.template.uuid}`
    const [address] = server.limits.addresses.ipv4
    const inTheWay = [
      adminPath(server),
      templatePath,
      site.groupPath,
      site.nodePath,
      site.poolPath,
      `${site.poolPath}/addresses/${address.id}`,
      `/api/admin/users/${site.owner.id}`,
    ]
    for (const path of inTheWay) expect(await admin.conflict('DELETE', path)).toContain('web-1')
    expect(await admin.conflict('PUT', site.poolPath, { name: 'p', node_ids: [] })).toContain(
      'web-1',
    )

    clone.release()
    await settled(admin, server)
    await admin.ok('DELETE', templatePath)
    expect(await admin.get(adminPath(server))).toMatchObject({
      status: null,
      image: { name: 'Debian 13' },
    })
  })
})
