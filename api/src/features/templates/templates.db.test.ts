import { expect } from 'vitest'
import { SERVER_PASSWORD, settled, test } from '../../testing/index.ts'

test('a template and its group stay while web-1 installs from it, and can be deleted afterwards', async ({
  admin,
  site,
}) => {
  const template = `${site.groupPath}/templates/${site.template.uuid}`
  const clone = site.simulated.faults.holdNextTask('qmclone')
  const server = await site.create({ name: 'web-1' })
  await clone.started
  expect(await admin.conflict('DELETE', template)).toContain('web-1')
  expect(await admin.conflict('DELETE', site.groupPath)).toContain('web-1')
  expect(await admin.get(`${site.groupPath}/templates`)).toEqual([site.template])

  clone.release()
  await settled(admin, server)
  await admin.ok('DELETE', template)
  const path = `/api/client/servers/${server.id}`
  expect(await site.owner.client.get(path)).toMatchObject({ name: 'web-1', status: null })
  const reinstall = { template_uuid: site.template.uuid, account_password: SERVER_PASSWORD }
  expect(
    await site.owner.client.invalid('POST', `${path}/settings/reinstall`, reinstall),
  ).toHaveProperty('template_uuid')

  const elsewhere = { ...site.template, vmid: 4242 }
  expect(await admin.invalid('POST', `${site.groupPath}/templates`, elsewhere)).toEqual({
    vmid: 'The node has no VM 4242.',
  })
  // The image is still on the node.
  await admin.ok('POST', `${site.groupPath}/templates`, site.template)
  await admin.ok('DELETE', site.groupPath)
  expect(await admin.get(`${site.nodePath}/template-groups`)).toEqual([])
  expect(await site.owner.client.get(path)).toMatchObject({ status: null })
})

test('customers see groups and templates in the order given, and a stale order loses nothing', async ({
  admin,
  site,
}) => {
  const groups = `${site.nodePath}/template-groups`
  const templates = `${site.groupPath}/templates`
  const { vmid } = site.template
  const server = await site.install()
  const ubuntu = await admin.ok('POST', groups, { name: 'Ubuntu' })
  const foreign = await admin.ok('POST', `${groups}/${ubuntu.uuid}/templates`, {
    name: 'Noble',
    vmid,
  })
  const [hidden, older, deleted] = [
    await admin.ok('POST', templates, { name: 'Testing', vmid, hidden: 1 }),
    await admin.ok('POST', templates, { name: 'Debian 12', vmid }),
    await admin.ok('POST', templates, { name: 'Debian 11', vmid }),
  ]
  await admin.ok('DELETE', `${templates}/${deleted.uuid}`)

  const order = [deleted.id, String(older.id), foreign.id, site.template.id, older.id]
  const [arranged] = await Promise.all([
    admin.ok('POST', `${templates}/reorder`, { order }),
    admin.ok('POST', `${templates}/reorder`, { order }),
    admin.ok('POST', `${groups}/reorder`, { order: [ubuntu.id, site.group.id] }),
  ])
  expect(arranged).toMatchObject([
    { id: older.id, order_column: 1 },
    { id: hidden.id, order_column: 2 },
    { id: site.template.id, order_column: 3 },
  ])
  expect(
    await site.owner.client.get(`/api/client/servers/${server.id}/settings/template-groups`),
  ).toMatchObject([
    { name: 'Ubuntu', templates: { data: [{ name: 'Noble' }] } },
    { name: 'Debian', templates: { data: [{ name: 'Debian 12' }, { name: 'Debian 13' }] } },
  ])
  expect(await admin.invalid('POST', `${groups}/reorder`, { order: [ubuntu.uuid] })).toEqual({
    'order.0': 'Must be a whole number.',
  })
  const logged = (await admin.get('/api/admin/activity')).map(({ event }) => event)
  expect(logged.filter((event) => event === 'template.reorder')).toHaveLength(1)
})
