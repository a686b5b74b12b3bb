import { expect } from 'vitest'
import { startTestNode } from '../../simulator/testing/index.ts'
import { eagerTest as test, nodeFields, settled } from '../../testing/index.ts'
import { mediaAspect } from '../servers/aspects/media.ts'
import { requestSync } from '../servers/aspects/stale.ts'

test('an admin offers ISOs, and a customer mounts them and boots from one', async ({
  panel,
  admin,
  site,
  hurry,
}) => {
  const { simulated } = site
  const { client } = site.owner
  const server = await site.install()
  const path = `/api/client/servers/${server.id}`
  const hardware = `${path}/settings/hardware`
  const isos = `${site.nodePath}/isos`
  const vm = () => simulated.machines()[0]
  const [installer, rescue] = await Promise.all(
    simulated.isos
      .slice(0, 2)
      .map(({ name, fileName }) => admin.ok('POST', isos, { name, file_name: ` ${fileName} ` })),
  )
  expect(installer).toMatchObject({ size: simulated.isos[0].bytes, hidden: false })
  for (const [fields, problem] of [
    [{ file_name: installer.file_name }, 'added already'],
    [{ file_name: 'absent.iso' }, 'has no such file. It holds alpine'],
    [{ file_name: 'a,media=disk.iso' }, 'Must be a file name'],
    [{ file_name: 'new.iso', should_download: true }, 'is required'],
  ]) {
    const errors = await admin.invalid('POST', isos, { name: 'Another', ...fields })
    expect(Object.values(errors)).toEqual([expect.stringContaining(problem)])
  }

  const { ide2: cloudInit } = vm().config
  await client.ok('POST', `${hardware}/isos/${installer.uuid}/mount`)
  expect(vm().config).toMatchObject({
    ide0: expect.stringContaining(installer.file_name),
    ide2: cloudInit,
  })
  expect((await client.get(path)).restart_required).toBe(false)
  expect(await client.conflict('POST', `${hardware}/isos/${installer.uuid}/mount`)).toContain(
    'already',
  )
  expect(await admin.conflict('DELETE', `${isos}/${installer.uuid}`)).toContain('mounted on web-1')

  // The cloud-init drive is no boot device.
  expect(await client.invalid('PUT', `${hardware}/boot-order`, { order: ['ide2'] })).toHaveProperty(
    'order',
  )
  const { boot } = vm().config
  simulated.faults.loseReply(/^PUT .*\/config$/)
  expect((await client.send('PUT', `${hardware}/boot-order`, { order: ['net0'] })).status).toBe(503)
  await expect.poll(() => vm().pending.boot ?? vm().config.boot).toBe(boot)

  await client.ok('PUT', `${hardware}/boot-order`, { order: ['ide0', 'scsi0'] })
  expect(await client.get(`${hardware}/boot-order`)).toMatchObject([
    { kind: 'cdrom', boots: true, iso_name: installer.name },
    { kind: 'disk', boots: true, size: server.limits.disk },
    { kind: 'network', boots: false },
  ])
  expect((await client.get(path)).restart_required).toBe(true)
  await client.ok('PATCH', `${path}/state`, { state: 'restart' })
  await settled(admin, server)
  const { config } = vm()
  expect(config.boot).toBe('order=ide0;scsi0')

  // As a restore leaves it.
  simulated.editMachine(server.vmid, { status: 'stopped', config: { boot, ide0: null } })
  await requestSync(panel.services.db, { id: server.internal_id }, [mediaAspect])
  await expect.poll(() => vm().config).toEqual(config)

  hurry({ sharedAnswer: 3_600_000 })
  const firstDevice = async () => (await client.get(`${hardware}/boot-order`))[0]
  expect(await firstDevice()).toMatchObject({ iso_name: installer.name })
  for (const { uuid } of [installer, rescue]) {
    await admin.ok('PUT', `${isos}/${uuid}`, { name: 'Withdrawn', hidden: true })
  }
  expect(await firstDevice()).toMatchObject({ iso_name: 'Withdrawn' })
  expect(await client.get(`${hardware}/isos`)).toMatchObject([
    { uuid: installer.uuid, mounted: true },
  ])
  await client.ok('POST', `${hardware}/isos/${installer.uuid}/unmount`)
  expect(vm().config.ide0).toBe('none,media=cdrom')
  expect(await client.get(`${hardware}/isos`)).toEqual([])
  expect((await client.send('POST', `${hardware}/isos/${rescue.uuid}/mount`)).status).toBe(404)
  await admin.ok('DELETE', `${isos}/${installer.uuid}`)

  // A mount that is still on its way counts too.
  const deliver = simulated.faults.hang(/^PUT .*\/config$/)
  const mounting = admin.ok('POST', `${hardware}/isos/${rescue.uuid}/mount`)
  await expect
    .poll(() =>
      simulated.requests.some(({ parameters }) => parameters.ide0?.includes(rescue.file_name)),
    )
    .toBe(true)
  expect(await admin.conflict('DELETE', `${isos}/${rescue.uuid}`)).toContain('web-1')
  deliver()
  await mounting
  expect(await admin.get(isos)).toMatchObject([{ uuid: rescue.uuid, servers_count: 1 }])

  const elsewhere = await startTestNode()
  const other = await admin.ok('POST', '/api/admin/nodes', nodeFields(elsewhere, site.location.id))
  const otherPath = `/api/admin/nodes/${other.id}`
  const foreign = await admin.ok('POST', `${otherPath}/isos`, {
    name: 'A',
    file_name: rescue.file_name,
  })
  expect((await admin.send('POST', `${hardware}/isos/${foreign.uuid}/mount`)).status).toBe(404)
  expect((await admin.send('DELETE', `${isos}/${foreign.uuid}`)).status).toBe(404)
  await admin.ok('DELETE', otherPath)
  await elsewhere.close()
})
