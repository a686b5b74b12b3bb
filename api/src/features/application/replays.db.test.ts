/** Replays of each module's calls against the simulated node. No billing product runs here. */
import { GIB } from '@berth/contracts'
import { expect } from 'vitest'
import { Client, gone, signIn } from '../../testing/index.ts'
import { WEAK_PASSWORD } from './testing/module.ts'
import { paymenter } from './testing/paymenter.ts'
import { LARGER, test } from './testing/shop.ts'
import { whmcsHaco } from './testing/whmcs-haco.ts'
import { whmcsTwYuan } from './testing/whmcs-tw-yuan.ts'

async function expectSuspension(module, shop, service) {
  await module.suspend(service)
  await module.suspend(service)
  expect((await module.show(service)).status).toBe('suspended')
  await shop.applied(service)
  expect(shop.vm().status).toBe('stopped')

  await module.unsuspend(service)
  await module.unsuspend(service)
  expect((await module.show(service)).status).toBeNull()
  await shop.applied(service)
  expect(shop.vm().status).toBe('running')
}

async function expectSignIn(module, shop, service) {
  const browser = new Client(shop.connection.url)
  const reply = await browser.fetch(await module.signInPath(service), { redirect: 'manual' })
  expect(reply.headers.get('location')).toBe('/')
  const { uuid } = await module.show(service)
  expect(await browser.get('/api/client/servers')).toMatchObject([{ uuid }])
}

async function expectTermination(module, { admin, site }, service) {
  await module.terminate(service)
  await gone(admin, { uuid: service.serverId })
  await expect(module.show(service)).rejects.toThrow('404: There is no such server.')
  expect(site.simulated.machines()).toEqual([])
  expect(await site.freeAddresses()).toEqual(expect.arrayContaining(['192.0.2.13', '192.0.2.14']))
}

test("Paymenter's extension sells, upgrades and ends a server", async ({ admin, site, shop }) => {
  const module = paymenter(shop.connection)
  const { node, template, simulated } = site
  const entry = { address: '2001:db8::20', cidr: 64, gateway: '2001:db8::1' }
  await admin.ok('POST', `${site.poolPath}/addresses`, entry)
  const templatePath = `${site.groupPath}/templates/${template.uuid}`
  await admin.ok('PUT', templatePath, { ...template, hidden: true })

  await module.testConnection()
  expect(await module.nodes()).toEqual([{ id: node.id, name: node.name }])
  expect(await module.templates(node.id)).toEqual([{ uuid: template.uuid, name: 'Debian 13' }])

  const product = { ...shop.product, bandwidth: null, ipv4: 2, ipv6: 1 }
  const service = await module.create(shop.customer, product)
  await shop.settled(service)
  expect(await module.show(service)).toMatchObject({
    uuid: service.serverId,
    user_id: service.userId,
    node_id: node.id,
    status: null,
    limits: {
      snapshots: 0,
      backups: 0,
      bandwidth: null,
      addresses: {
        ipv4: [{ address: '192.0.2.14' }, { address: '192.0.2.13' }],
        ipv6: [{ address: '2001:db8::20' }],
      },
    },
  })
  expect(shop.vm()).toMatchObject({ status: 'running', config: { cores: '2', memory: '1024' } })
  expect(shop.vm().config.ipconfig0).toMatch(/ip=192\.0\.2\.14\/24.*ip6=2001:db8::20\/64/)
  expect(simulated.acceptsPassword(shop.vm().vmid, WEAK_PASSWORD)).toBe(true)

  // A blank bandwidth is now sent as 0, which must not throttle.
  expect(await module.upgrade(service, LARGER)).toMatchObject({
    limits: LARGER,
    bandwidth: { throttled: false },
  })
  await expectSuspension(module, shop, service)
  expect(shop.vm().config).toMatchObject({ cores: '4', memory: '2048' })
  expect(shop.vm().config.scsi0).toContain('size=30G')
  expect(shop.vm().config.net0).not.toContain('rate=')

  await expectSignIn(module, shop, service)
  await expectTermination(module, { admin, site }, service)
})

test("tw-yuan's WHMCS module does so too, and renews it", async ({ admin, site, shop }) => {
  const module = whmcsTwYuan(shop.connection)
  const { node } = site
  await module.testConnection()

  const service = await module.create(shop.customer, shop.product)
  expect(service.serverId).toMatch(/^[0-9a-f]{8}$/)
  expect(await module.nodesBeside(node.id)).toEqual({
    count: 1,
    total: 1,
    nodes: [{ id: node.id, left: 15 * GIB }],
  })
  await shop.settled(service)
  expect(await module.show(service)).toMatchObject({
    id: service.serverId,
    user_id: service.userId,
    node_id: node.id,
    status: null,
    hostname: 'vps1042',
    usages: { bandwidth: expect.any(Number) },
    limits: {
      bandwidth: 1000 * GIB,
      addresses: { ipv4: [{ id: expect.any(Number), address: '192.0.2.14' }], ipv6: [] },
    },
  })
  expect(shop.vm()).toMatchObject({ status: 'running', config: { name: 'vps1042' } })

  await module.upgrade(service, LARGER)
  await shop.applied(service)
  expect(await module.upgrade(service, LARGER)).toMatchObject({ pending_changes: null })
  await expectSuspension(module, shop, service)
  expect(shop.vm().config).toMatchObject({ cores: '4', memory: '2048' })
  expect(await shop.events(service)).toEqual(
    ['create', 'install', 'build', 'suspend', 'unsuspend'].map((event) => `server.${event}`),
  )

  await module.updateUser(service, { ...shop.customer, name: 'Renamed' })
  expect((await admin.get(`/api/admin/users/${service.userId}`)).name).toBe('Renamed')
  await expectSignIn(module, shop, service)
  await module.suspend(service)
  await expectTermination(module, { admin, site }, service)
})

test("HACO8888's WHMCS module sells and ends one, with no bodies", async ({
  admin,
  site,
  shop,
}) => {
  const module = whmcsHaco(shop.connection)
  await module.testConnection()

  const service = await module.create(shop.customer, shop.product)
  await shop.settled(service)
  expect(shop.vm()).toMatchObject({ vmid: service.vmid, status: 'running' })
  expect((await module.show(service)).limits.addresses).toEqual({ ipv4: [], ipv6: [] })

  await expectSuspension(module, shop, service)
  const credentials = { email: shop.customer.email, password: WEAK_PASSWORD }
  const browser = await signIn(admin.origin, credentials)
  expect(await browser.get('/api/client/servers')).toMatchObject([{ uuid: service.serverId }])
  await expectTermination(module, { admin, site }, service)
})

test('no call of a life cycle waits on a node that hangs, and the VM catches up', async ({
  admin,
  site,
  shop,
}) => {
  const [p, w, h] = [paymenter, whmcsTwYuan, whmcsHaco].map((module) => module(shop.connection))
  const { simulated } = site
  const vmOf = async (service) => {
    const { vmid } = await shop.applied(service)
    return simulated.machine(vmid)
  }
  const kept = await w.create(shop.customer, shop.product)
  const ended = await p.create(shop.customer, shop.product)
  expect(ended.userId).toBe(kept.userId)
  await Promise.all([shop.settled(kept), shop.settled(ended)])

  const recover = simulated.faults.hang()
  await Promise.all([p, w, h].map((module) => module.testConnection()))
  await Promise.all([p.nodes(), p.templates(site.node.id), w.nodesBeside(site.node.id)])
  const fresh = await h.create(shop.customer, shop.product)
  await w.upgrade(fresh, LARGER)
  await h.suspend(fresh)
  expect(await h.show(fresh)).toMatchObject({ status: 'installing', suspended: true })

  for (const [module, service] of [
    [w, kept],
    [p, ended],
  ] as const) {
    const syncs = `/api/admin/operations?filter[server]=${service.serverId}`
    await module.upgrade(service, LARGER)
    // From here on, a sync is stuck on the node, with a disk still to grow.
    await expect.poll(() => admin.get(syncs)).toMatchObject([{ kind: 'sync' }])
    await module.upgrade(service, { ...LARGER, cpu: 3, disk: 31 * GIB })
    await expect(module.upgrade(service, LARGER)).rejects.toThrow(
      '422: disk: A disk cannot shrink, and this one has 31 GiB.',
    )
    await module.suspend(service)
    await module.unsuspend(service)
    await module.suspend(service)
    await module.signInPath(service)
  }
  await p.terminate(ended)
  expect(simulated.machines()).toMatchObject([{ status: 'running' }, { status: 'running' }])

  recover()
  await gone(admin, { uuid: ended.serverId })
  await shop.settled(fresh)
  expect(await vmOf(fresh)).toMatchObject({ status: 'stopped', config: { cores: '4' } })
  expect(await vmOf(kept)).toMatchObject({
    status: 'stopped',
    config: { cores: '3', scsi0: expect.stringContaining('size=31G') },
  })
  expect(simulated.machines()).toHaveLength(2)
})
