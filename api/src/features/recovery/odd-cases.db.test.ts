import { PassThrough } from 'node:stream'
import { GIB } from '@berth/contracts'
import { expect, test } from 'vitest'
import { importConvoy } from '../../commands/import-convoy.ts'
import { json } from '../../database/database.ts'
import { BACKUP_SERVER } from '../../simulator/inventory.ts'
import { ipv4Of, onPostgres, settled } from '../../testing/index.ts'
import { askForInspection, saveInspection } from '../drift/inspections.ts'
import { effectsIn, startWorld } from './testing/world.ts'

const TWIN = '192.0.2.5'
const NOTHING = ['Leave it as it is.']
const REVIEW = 'Keep the VM’s settings as they are, until you review them on the server’s page.'

test('a report follows what was cut short, and takes nothing from a server that it cannot follow', async () => {
  const world = await startWorld()
  const { admin, site, simulated, second } = world
  const [peer] = simulated.peers

  // Each node has a pool of its own, and both pools have one address.
  await admin.ok('PUT', site.poolPath, { name: site.pool.name, node_ids: [site.node.id] })
  const twins = { name: 'Twins', node_ids: [second.id] }
  const other = await admin.ok('POST', '/api/admin/address-pools', twins)
  for (const { id } of [site.pool, other]) {
    const entry = { address: TWIN, cidr: 24, gateway: '192.0.2.1' }
    await admin.ok('POST', `/api/admin/address-pools/${id}/addresses`, entry)
  }
  const unseen = await site.install({ name: 'unseen' })
  expect(ipv4Of(unseen)).toEqual([TWIN])
  const entries = await admin.get(`${site.poolPath}/addresses?filter[state]=free`)
  const address_ids = [0, 2, 1].map((at) => entries[at].id)
  const wired = await site.install({ name: 'wired', limits: { address_ids, ipv4_count: null } })
  const [moving, carried, stranded, parked, failed] = await Promise.all([
    site.install({ name: 'moving', limits: { ipv4_count: 0 } }),
    site.install({ name: 'carried', limits: { ipv4_count: 0 } }),
    site.install({ name: 'stranded' }),
    site.install({ name: 'parked', start_on_completion: false }),
    site.install({ name: 'failed' }),
  ])
  await world.db.transaction(async () => {
    const slot = { node_id: site.node.id, vmid: parked.vmid }
    await askForInspection(world.db, slot)
    await saveInspection(world.db, slot, { is_inherited: true })
    simulated.editMachine(parked.vmid, { config: { onboot: '0' } })
  })
  await expect.poll(() => admin.get('/api/admin/drift')).toMatchObject([{ vmid: parked.vmid }])

  // Its first backup is on its node alone, and its second on a storage that both nodes reach.
  for (const backup_storage of [simulated.backupStorage, BACKUP_SERVER.storage]) {
    await admin.ok('PUT', site.nodePath, { ...site.fields, backup_storage })
    await world.owner.ok('POST', `/api/client/servers/${carried.uuid}/backups`, { name: 'A' })
    await settled(admin, carried)
  }

  const move = simulated.faults.holdNextTask('qmigrate')
  await admin.ok('POST', `/api/admin/servers/${moving.uuid}/move`, { node_id: second.id })
  await move.started
  peer.plant(700, 'tidy')
  const answer = peer.faults.hang(/qemu\/700\//)
  const order = { name: 'adopted', node_id: second.id, vmid: 700, user_id: site.owner.id }
  const ordered = await admin.ok('POST', '/api/admin/servers', {
    ...order,
    should_create_server: false,
  })
  await world.backUp()
  move.release()
  answer()
  const [adopted] = await Promise.all([settled(admin, ordered), settled(admin, moving)])

  await world.restore()
  await world.signInAgain()
  simulated.editMachine(unseen.vmid, { node: 'unheard-of' })
  for (const { vmid } of [carried, stranded]) simulated.editMachine(vmid, { node: peer.nodeName })
  simulated.editMachine(wired.vmid, { config: { net1: 'virtio=02:00:00:00:00:99,bridge=vmbr1' } })
  // The VM that it had before a change of VMID, which could not be unmarked.
  const { config } = world.vm(parked)!
  const description = config.description?.replace(`vmid=${parked.vmid}`, 'vmid=800') ?? null
  simulated.addMachine(800, { status: 'running', config: { ...config, description } })
  // As an import leaves a server whose install had failed.
  simulated.editMachine(failed.vmid, { config: { onboot: '0' } })
  const { query } = world.db
  const row = ({ uuid }) => query.updateTable('servers').where('uuid', '=', uuid)
  await row(failed).set({ awaits_acceptance: true, operation_status: 'install_failed' }).execute()
  simulated.setTraffic(adopted.vmid, { netin: GIB, netout: GIB })
  // A speed that was sold, on a node that cannot limit any.
  await row(wired).set({ port_speed: 100 }).execute()
  const limitations = json([{ feature: 'speed_limit', reason: 'Its kernel cannot.' }])
  await query.updateTable('nodes').set({ limitations }).where('id', '=', site.node.id).execute()

  if (!onPostgres) await world.stop()
  const [stdin, stdout] = [new PassThrough(), new PassThrough()]
  const env = { ...world.env, BERTH_IMPORT_TOKEN: '7|token' }
  const importing = importConvoy({ env, stdin, stdout, stderr: stdout }, world.panel.url, {})
  await expect(importing).rejects.toThrow('paused after a restore')
  if (!onPostgres) await world.start()

  const report = await world.accept()
  expect(effectsIn(report)).toEqual({
    moving: [`Record that it is VM ${moving.vmid} on ${second.name}.`],
    carried: [`Record that it is VM ${carried.vmid} on ${second.name}.`],
    adopted: [
      'Make it usable, as its VM is complete.',
      `Give it ${TWIN}.`,
      expect.stringContaining('disk'),
      REVIEW,
    ],
    stranded: [`Not follow it, unless you first attach ${site.pool.name} to ${second.name}.`],
    wired: [REVIEW],
    failed: ['Keep its VM, which may be unfinished. Restore access to the server, or delete it.'],
    unseen: NOTHING,
    parked: NOTHING,
    800: ['Keep the VM, and never give out its VMID. Adopt it to make it a server.'],
  })
  expect(report.dropped_operations.map(({ kind }) => kind)).toEqual(['migrate', 'adopt'])

  const { cpu, memory, disk } = adopted.limits
  const servers = [moving, adopted, stranded, wired, unseen, parked]
  const now = await Promise.all(servers.map(world.read))
  expect(now).toMatchObject([
    { node_id: second.id, awaits_acceptance: false },
    { status: null, awaits_acceptance: true, limits: { cpu, memory, disk } },
    { node_id: site.node.id, awaits_acceptance: true },
    { awaits_acceptance: true, limits: { port_speed: 100 } },
    { awaits_acceptance: false },
    { status: null, vmid: parked.vmid },
  ])
  expect(now.map(ipv4Of)).toEqual(servers.map(ipv4Of))

  const filed = await world.db.query.selectFrom('backups').select('node_id').orderBy('id').execute()
  expect(filed).toEqual([{ node_id: site.node.id }, { node_id: second.id }])

  // What an adopted VM had sent until now is not billed.
  simulated.setTraffic(adopted.vmid, { netin: GIB + 500, netout: GIB })
  await row(adopted)
    .set({ meter_tried_at: new Date(0) })
    .execute()
  await expect.poll(async () => (await world.read(adopted)).usages.bandwidth).toBeGreaterThan(0)
  expect((await world.read(adopted)).usages.bandwidth).toBe(500)
}, 180_000)
