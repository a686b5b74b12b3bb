import type { Limitation } from '@berth/contracts'
import { expect } from 'vitest'
import { json } from '../../database/database.ts'
import { addToken, applied, test } from '../../testing/index.ts'

const LIMITATIONS = (
  ['coterm', 'speed_limit', 'vlan', 'backup_mode.stop', 'backup_compression.zstd'] as const
).map((feature): Limitation => ({ feature, reason: `No ${feature}.` }))

// The node is a simulated one of Proxmox's, so only the data can be what refuses.
test('what a node cannot do is refused with its reason, until the node can', async ({
  panel: { services },
  admin,
  site,
}) => {
  const row = services.db.query.selectFrom('nodes').selectAll().where('id', '=', site.node.id)
  const setRow = (values) =>
    services.db.query.updateTable('nodes').set(values).where('id', '=', site.node.id).execute()
  await expect.poll(async () => (await row.executeTakeFirst())?.limitations_read_at).not.toBeNull()
  await setRow({ limitations: json(LIMITATIONS) })
  const refusal = (feature) => `This is not possible on ${site.node.name}. No ${feature}.`
  const node_ids = [site.node.id]

  const gateway = { name: 'edge', fqdn: 'edge.example.com', port: 443, is_tls_enabled: true }
  const coterm = await admin.ok('POST', '/api/admin/coterms', gateway)
  expect([
    await admin.invalid('PUT', site.nodePath, { ...site.fields, coterm_id: coterm.id }),
    await admin.invalid('PUT', `/api/admin/coterms/${coterm.id}`, { ...gateway, node_ids }),
    await admin.invalid('POST', '/api/admin/address-pools', { name: 'v', vlan: 7, node_ids }),
    await admin.invalid('PUT', site.poolPath, { name: 'v', vlan: 7 }),
    await admin.invalid('POST', '/api/admin/servers', site.order({ limits: { port_speed: 100 } })),
  ]).toEqual([
    { coterm_id: refusal('coterm') },
    { node_ids: refusal('coterm') },
    { node_ids: refusal('vlan') },
    { vlan: refusal('vlan') },
    { 'limits.port_speed': refusal('speed_limit') },
  ])

  const { client: billing } = await addToken(admin)
  const order = site.order({ start_on_completion: false, limits: { port_speed: 100 } })
  const server = await billing.ok('POST', '/api/application/servers', order)
  const path = `/api/client/servers/${server.id}`
  const build = `servers/${server.uuid}/settings/build`
  await expect.poll(async () => (await admin.get(path)).status).toBeNull()
  expect(await admin.invalid('PATCH', `/api/admin/${build}`, { port_speed: 50 })).toEqual({
    port_speed: refusal('speed_limit'),
  })
  const overLimit = { port_speed: 50, bandwidth_limit: 1000, bandwidth_usage: 2000 }
  await billing.ok('PATCH', `/api/application/${build}`, overLimit)
  expect(await site.owner.client.get(path)).toMatchObject({
    limitations: LIMITATIONS.filter(({ feature }) => feature !== 'coterm' && feature !== 'vlan'),
    limits: { port_speed: 50 },
    bandwidth: { throttled: false },
  })
  const activity = JSON.stringify(await site.owner.client.get('/api/client/activity'))
  expect(activity).toContain('Reached the bandwidth limit')
  expect(activity).not.toContain('slowed')

  await applied(admin, server)
  const backups = `${path}/backups`
  expect([
    await admin.invalid('POST', backups, { name: 'b', mode: 'stop' }),
    await admin.invalid('POST', backups, { name: 'b', compression_type: 'zstd' }),
    (await admin.ok('POST', backups, { name: 'b' })).compression_type,
  ]).toEqual([
    { mode: 'No backup_mode.stop.' },
    { compression_type: 'No backup_compression.zstd.' },
    'gzip',
  ])
  await expect.poll(async () => (await admin.get(backups))[0].state).toBe('succeeded')

  const adapter = () => site.simulated.machines()[0].config.net0
  site.simulated.editMachine(server.vmid, {
    config: { net0: adapter().replace(/,rate=[^,]+/, '') },
  })
  await setRow({ limitations_read_at: null })
  await expect.poll(adapter).toContain('rate=0.95')
  expect(await admin.get(path)).toMatchObject({ limitations: [], bandwidth: { throttled: true } })
})
