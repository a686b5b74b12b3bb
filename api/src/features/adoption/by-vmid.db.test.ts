import { GIB, MIB } from '@berth/contracts'
import { expect } from 'vitest'
import { adoptionOn, FOREIGN } from '../../testing/adoption.ts'
import { gone, settled, test } from '../../testing/index.ts'

test('the create call adopts without waiting, and a new VMID is an adoption too', async ({
  panel,
  admin,
  site,
  simulated,
}) => {
  const { unmanaged, kinds, writes, vm, pathOf } = adoptionOn({ panel, admin, site })
  const order = (vmid: number) =>
    site.order({
      vmid,
      should_create_server: '0',
      template_uuid: null,
      account_password: null,
      limits: { ipv4_count: null, backups: 3 },
    })
  const build = (server, sizes) => admin.ok('PATCH', `${pathOf(server)}/settings/build`, sizes)
  const ipv6 = { address: '2001:db8::5', cidr: 64, gateway: '2001:db8::1' }
  await admin.ok('POST', `${site.poolPath}/addresses`, ipv6)
  const ipconfig0 = 'ip=192.0.2.12/24,gw=192.0.2.1,ip6=2001:DB8:0::5/64,gw6=2001:db8::1'
  simulated.plant(201, 'tidy', { config: { ipconfig0 } })
  simulated.plant(204, 'locked')

  const answerAgain = simulated.faults.hang(/qemu\/201/)
  const created = await admin.ok('POST', '/api/admin/servers', order(201))
  expect(created).toMatchObject({ vmid: 201, operation: { kind: 'adopt', state: 'running' } })
  expect(await admin.invalid('POST', '/api/admin/servers', order(201))).toHaveProperty('vmid')
  // As a billing module does. One core is also what stands in for the VM's until they are read.
  await build(created, { cpu: 1 })
  await build(created, { disk: 25 * GIB })
  answerAgain()
  const server = await settled(admin, created)
  expect(server).toMatchObject({
    hostname: 'web-1.example.com',
    limits: { cpu: 1, memory: 2 * GIB, disk: 25 * GIB, backups: 3 },
  })
  expect(server.limits.addresses.ipv4).toMatchObject([
    { address: '192.0.2.12' },
    { address: '192.0.2.5' },
  ])
  expect(server.limits.addresses.ipv6).toMatchObject([ipv6])
  expect(await kinds(server)).toEqual(['host_keys', 'cpu', 'disk', 'hostname'])

  // Deleting a failed adoption leaves the VM alone, and a retry finishes one.
  writes()
  const failed = await settled(admin, await admin.ok('POST', '/api/admin/servers', order(204)))
  expect(failed).toMatchObject({
    status: 'install_failed',
    operation: { detail: expect.stringContaining('locked') },
  })
  await admin.ok('DELETE', pathOf(failed))
  await gone(admin, failed)
  expect(writes()).toEqual([])
  const again = await settled(admin, await admin.ok('POST', '/api/admin/servers', order(204)))
  await build(again, { cpu: 5, disk: 2 * MIB })
  simulated.editMachine(204, { config: { lock: null } })
  await admin.ok('POST', `/api/admin/operations/${again.operation.id}/retry`)
  expect(await settled(admin, again)).toMatchObject({
    status: null,
    has_machine: true,
    limits: { cpu: 5, disk: 20 * GIB },
  })

  // As after a restore by hand, the new VM has the old one's marker.
  simulated.plant(210, 'tidy', { config: { description: vm(201).config.description, cores: '6' } })
  simulated.plant(205, 'dhcp', { config: { description: FOREIGN } })
  expect(await unmanaged()).toMatchObject([{ vmid: 205 }, { vmid: 210, marker: 'copy' }])
  writes()
  for (const [body, field, problem] of [
    [{ vmid: 205, name: 'lost' }, 'vmid', 'Confirm the takeover'],
    [{ vmid: 204 }, 'vmid', 'belongs to the server web-1'],
    [{ vmid: 210, user_id: 999_999 }, 'user_id', 'no such user'],
  ] as const) {
    expect((await admin.invalid('PATCH', pathOf(server), body))[field]).toContain(problem)
  }
  expect(await admin.ok('PATCH', pathOf(server), { vmid: 201 })).toMatchObject({ name: 'web-1' })
  expect(writes()).toEqual([])

  expect(await admin.ok('PATCH', pathOf(server), { vmid: 210, name: 'moved' })).toMatchObject({
    vmid: 210,
    name: 'moved',
    awaits_acceptance: true,
    limits: { cpu: 6 },
  })
  expect(writes()).toEqual(['PUT 210/config description', 'PUT 201/config description'])
  expect(vm(201)).toMatchObject({
    status: 'running',
    config: { description: 'Web shop.\n\nDo not restart during office hours.' },
  })
  const warning = 'activity?filter[*]=VM 201 was not stopped'
  expect(await admin.get(`/api/admin/${warning}`)).toHaveLength(1)
  expect(await site.owner.client.get(`/api/client/${warning}`)).toEqual([])
  expect(await admin.ok('PATCH', pathOf(server), { vmid: 205, takeover: true })).toMatchObject({
    vmid: 205,
  })
})
