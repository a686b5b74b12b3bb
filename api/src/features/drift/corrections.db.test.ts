import { GIB } from '@berth/contracts'
import { expect } from 'vitest'
import { HOUR } from '../../durations.ts'
import { adminPath, applied } from '../../testing/index.ts'
import { DRIFT, deletionsAt, differencesOn, test } from './testing/index.ts'

const vmOf = ({ simulated }, { vmid }) => simulated.machine(vmid)

test('each setting that was changed on the node is named, and put back', async ({
  panel,
  admin,
  site,
  reconciler,
}) => {
  const { simulated, node } = site
  const server = await site.install({ limits: { port_speed: 100 } })
  const { vmid } = server
  const firewallPath = `/api/client/servers/${server.id}/firewall`
  const rule = { direction: 'in', action: 'accept', protocol: 'icmp' }
  const firewall = { ...(await admin.get(firewallPath)), inbound_policy: 'drop', rules: [rule] }
  await admin.ok('PUT', firewallPath, firewall)
  await applied(admin, server)
  await reconciler.round(node)
  expect(await differencesOn(panel, node)).toEqual([])
  const state = () => ({ config: vmOf(site, server).config, filter: simulated.firewallOf(vmid) })
  const before = state()

  const differing = async () =>
    (await differencesOn(panel, node)).flatMap(({ settings }) => settings)
  const net0 = 'virtio=02:00:00:00:00:99,bridge=vmbr1,firewall=1'
  const config = { cores: '8', memory: '4096', onboot: '0', net0 }
  simulated.editMachine(vmid, { status: 'stopped', config })
  simulated.editFirewall(vmid, { options: { ...before.filter.options, enable: '0' } })
  expect(await differing()).toEqual([
    { name: 'cpu', found: 8, wanted: 2 },
    { name: 'memory', found: 4 * GIB, wanted: GIB },
    { name: 'speed_limit', found: null, wanted: 12_500_000 },
    { name: 'bridge', found: ['vmbr1'], wanted: ['vmbr0'] },
    { name: 'mac_address', found: ['02:00:00:00:00:99'], wanted: [server.limits.mac_address] },
    { name: 'starts_with_node', found: false, wanted: true },
    { name: 'firewall_off', found: null, wanted: null },
  ])
  expect(await reconciler.mend(node, server)).toMatchObject({ limits: { cpu: 2 } })
  expect(await differing()).toEqual([])
  // Stopped it stays: power is the customer's.
  expect(vmOf(site, server)).toMatchObject({ status: 'stopped', config: { cores: '2' } })

  const stolen = { 'ipfilter-net0': [{ cidr: '192.0.2.99', nomatch: false }] }
  for (const [edit, name] of [
    [{ ipsets: stolen }, 'address_filter'],
    [{ rules: [] }, 'firewall_rules'],
  ] as const) {
    simulated.editFirewall(vmid, edit)
    expect(await differing()).toMatchObject([{ name }])
    await reconciler.mend(node, server)
    expect(state().filter).toEqual(before.filter)
  }

  const entry = (what) =>
    `Began to correct the ${what} of the server web-1, after a change outside the panel`
  expect(await reconciler.log('correct')).toEqual([
    entry('CPU, memory, port speed, network adapter, autostart and firewall'),
    entry('firewall'),
    entry('firewall'),
  ])
  expect(await reconciler.findings()).toEqual([])
  expect(await site.owner.client.get('/api/client/activity?filter[*]=drift')).toEqual([])
  expect(deletionsAt(simulated)).toEqual([])
})

test('a correction that keeps being undone, or fails, is reported instead', async ({
  admin,
  site,
  reconciler,
}) => {
  const { simulated, node } = site
  const server = await site.install({ start_on_completion: false })
  const resize = () => simulated.editMachine(server.vmid, { config: { cores: '8' } })
  const cores = () => vmOf(site, server).config.cores
  for (const expected of ['2', '2', '2', '8']) {
    resize()
    await reconciler.mend(node, server)
    expect(cores()).toBe(expected)
  }
  const [finding] = await reconciler.findings()
  expect(finding).toMatchObject({
    kind: 'settings',
    server: { id: server.uuid },
    settings: [{ name: 'cpu', found: 8, wanted: 2 }],
    obstacle: expect.stringContaining('corrected 3 times'),
  })

  // Losing that argument is no reason to leave the firewall open.
  simulated.editFirewall(server.vmid, { options: {} })
  await reconciler.mend(node, server)
  expect(simulated.firewallOf(server.vmid).options.enable).toBe('1')
  expect(await reconciler.findings()).toEqual([finding])

  const mend = simulated.faults.refuse(/^PUT .*\/config$/, { message: 'no way', times: 9 })
  await admin.ok('POST', `${DRIFT}/${finding.id}/correct`)
  const problem = async () => (await admin.get(adminPath(server))).pending_changes?.problem
  await expect.poll(problem).toMatch('no way')
  await reconciler.round(node, { inspect: HOUR, reinspect: HOUR })
  const [failing] = await reconciler.findings()
  expect(failing).toMatchObject({ kind: 'settings', obstacle: expect.stringContaining('no way') })

  mend()
  await admin.ok('POST', `${DRIFT}/${failing.id}/correct`)
  await applied(admin, server)
  await reconciler.round(node)
  expect([cores(), await reconciler.findings()]).toEqual(['2', []])
  resize()
  await reconciler.mend(node, server)
  expect(cores()).toBe('2')
})

test('a grown disk is reported until it is dismissed, grows again, or is kept', async ({
  admin,
  site,
  reconciler,
}) => {
  const { simulated, node } = site
  const server = await site.install({ start_on_completion: false })
  async function grow(size: string) {
    const scsi0 = vmOf(site, server).config.scsi0.replace(/size=\w+/, `size=${size}`)
    simulated.editMachine(server.vmid, { config: { scsi0 } })
    await reconciler.round(node)
    return reconciler.findings()
  }
  // As a storage may round it.
  expect(await grow('20484M')).toEqual([])
  const [{ id, ...finding }] = await grow('30G')
  expect(finding).toMatchObject({ kind: 'disk', settings: [{ found: 30 * GIB, wanted: 20 * GIB }] })
  expect(await admin.conflict('POST', `${DRIFT}/${id}/correct`)).toMatch('cannot be done')

  await admin.ok('POST', `${DRIFT}/${id}/dismiss`)
  expect(await grow('30G')).toEqual([])
  expect(await reconciler.findings(`filter[server]=${server.id}`)).toMatchObject([
    { id, dismissed_by: expect.any(String), actions: ['keep_disk'] },
  ])
  expect(await grow('500G')).toMatchObject([{ id, since: finding.since }])

  await admin.ok('POST', `${DRIFT}/${id}/keep-disk`)
  expect(await grow('500G')).toEqual([])
  expect(await admin.get(site.nodePath)).toMatchObject({ disk_allocated: 500 * GIB })
  expect(await reconciler.log('report')).toHaveLength(1)
})

test("a new bridge in the node's settings rewires no VM by itself", async ({
  admin,
  site,
  reconciler,
}) => {
  const server = await site.install({ start_on_completion: false })
  await reconciler.round(site.node)
  await admin.ok('PUT', site.nodePath, { ...site.fields, network: 'vmbr1' })
  await reconciler.mend(site.node, server)
  expect(vmOf(site, server).config.net0).toContain('bridge=vmbr0')
  expect(await reconciler.findings()).toMatchObject([
    { settings: [{ name: 'bridge' }], obstacle: expect.stringContaining('never seen') },
  ])
})

test('what was set by hand before the reconciler existed is left until an admin decides', async ({
  panel,
  admin,
  site,
  reconciler,
}) => {
  const { simulated, node } = site
  const server = await site.install({ start_on_completion: false })
  const slot = { node_id: node.id, vmid: server.vmid, is_inherited: true }
  await panel.services.db.query.insertInto('inspections').values(slot).execute()
  const config = { cores: '8', net1: 'virtio=02:00:00:00:00:99,bridge=vmbr1' }
  simulated.editMachine(server.vmid, { config })
  for (let round = 0; round < 2; round++) await reconciler.mend(node, server)
  expect(vmOf(site, server).config).toMatchObject(config)
  const [finding] = await reconciler.findings()
  expect(finding).toMatchObject({
    settings: [{ name: 'cpu' }, { name: 'other_adapters' }],
    obstacle: expect.stringContaining('on purpose'),
  })

  await admin.ok('POST', `${DRIFT}/${finding.id}/correct`)
  await applied(admin, server)
  await reconciler.round(node)
  simulated.editMachine(server.vmid, { config: { cores: '8' } })
  await reconciler.mend(node, server)
  expect([vmOf(site, server).config.cores, await reconciler.findings()]).toEqual(['2', []])
})

test('a VM that is not yet the panel’s to manage is never corrected', async ({
  panel,
  site,
  reconciler,
}) => {
  const server = await site.install({ start_on_completion: false })
  const row = panel.services.db.query.updateTable('servers').where('uuid', '=', server.uuid)
  site.simulated.editMachine(server.vmid, { status: 'running', config: { cores: '8' } })
  for (const columns of [
    { awaits_acceptance: true },
    { awaits_acceptance: false, follows_old_panel: true, suspended_at: new Date() },
  ]) {
    await row.set(columns).execute()
    await reconciler.mend(site.node, server)
    expect(vmOf(site, server)).toMatchObject({ status: 'running', config: { cores: '8' } })
  }
  expect([await reconciler.findings(), await reconciler.log('correct')]).toEqual([[], []])
})

test('the watcher corrects a resize by itself, and stops a suspended server three times', async ({
  admin,
  site,
  reconciler,
  hurry,
}) => {
  const server = await site.install()
  const vm = () => vmOf(site, server)
  await admin.ok('POST', `${adminPath(server)}/settings/suspend`)
  await applied(admin, server)
  await reconciler.round(site.node)
  const stream = await admin.listen()
  // Only a hint can bring the next inspection about.
  hurry({ inspect: HOUR, survey: 0 })

  site.simulated.editMachine(server.vmid, { config: { cores: '8' } })
  await expect.poll(() => vm().config.cores).toBe('2')
  for (let time = 0; time < 3; time++) {
    await applied(admin, server)
    site.simulated.editMachine(server.vmid, { status: 'running' })
    await expect.poll(() => vm().status).toBe('stopped')
  }
  await applied(admin, server)
  site.simulated.editMachine(server.vmid, { status: 'running' })
  await expect.poll(() => reconciler.kinds()).toEqual([['started', server.vmid]])
  await expect.poll(() => stream.changes).toContainEqual({ resource: 'drift' })
  stream.close()
  expect((await reconciler.log('correct')).slice(1)).toEqual(
    Array(3).fill('Began to stop the suspended server web-1, which was started outside the panel'),
  )

  const [{ id }] = await reconciler.findings()
  await admin.ok('POST', `${DRIFT}/${id}/correct`)
  await expect.poll(() => vm().status).toBe('stopped')
})
