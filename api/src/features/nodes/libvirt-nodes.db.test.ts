import { GIB } from '@berth/contracts'
import { describe, expect } from 'vitest'
import { lacksLab, useLab } from '../../drivers/libvirt/testing/lab.ts'
import { HOUR } from '../../durations.ts'
import { test, unique } from '../../testing/index.ts'

const NODES = '/api/admin/nodes'
const TEST = `${NODES}/test-connection`
const SET_UP = '/api/admin/node-setup'
const OTHER_HOST_KEY = `SHA256:${'A'.repeat(43)}`
/** A new node is surveyed once all the same, and each survey costs the lab a few programs. */
const RARELY = { survey: HOUR }

describe.skipIf(lacksLab)('a libvirt node', () => {
  const lab = useLab()
  const host = () => lab().nodes[0]
  const address = () => ({ fqdn: host().ssh.host, port: host().ssh.port })

  async function settings(admin) {
    const location = await admin.ok('POST', '/api/admin/locations', { short_code: unique('loc') })
    return {
      driver: 'libvirt',
      name: 'kvm',
      location_id: location.id,
      memory: GIB,
      disk: GIB,
      vm_storage: 'disks',
      backup_storage: 'backups',
      iso_storage: 'isos',
      network: 'br0',
    }
  }

  test('is signed in to only past its host key, and with a key that stays at its address', async ({
    panel,
    admin,
    hurry,
  }) => {
    hurry(RARELY)
    const unpinned = { ...(await settings(admin)), ...address() }
    const fields = { ...unpinned, ssh_host_key: host().ssh.hostKey }
    const tried = (body) => admin.ok('POST', TEST, body)
    const refused = (problem: RegExp) => ({
      connected: false,
      ssh_host_key: host().ssh.hostKey,
      problems: [expect.stringMatching(problem)],
    })
    expect(await tried(unpinned)).toMatchObject(refused(/accepted the host key/))
    expect(await tried({ ...fields, ssh_host_key: OTHER_HOST_KEY })).toMatchObject(
      refused(/not the pinned one/),
    )
    expect(await host().run('cat /var/log/sshd.log')).not.toContain('root')
    expect(await tried(fields)).toMatchObject(refused(/authorized_keys/))

    const keyAt = async (where) => (await admin.ok('POST', `${SET_UP}/key`, where)).public_key
    const publicKey = await keyAt(address())
    expect(await keyAt({ ...address(), port: 2222 })).not.toBe(publicKey)
    await host().run(`echo '${publicKey}' >>/root/.ssh/authorized_keys`)
    const path = `${NODES}/${(await admin.ok('POST', NODES, fields)).id}`
    await expect
      .poll(async () => (await admin.get(path)).limitations)
      .toContainEqual(expect.objectContaining({ feature: 'coterm' }))
    const node = await admin.get(path)
    expect(node).toMatchObject({ ssh_public_key: publicKey, health: { state: 'online' } })

    // As a client sends it back that knows only Proxmox.
    const { driver: _, via: __, ...old } = { ...node, memory: 2 * GIB, verify_tls: true }
    expect(await admin.ok('PUT', path, old)).toMatchObject({
      ...fields,
      memory: 2 * GIB,
      verify_tls: false,
      ssh_public_key: publicKey,
    })
    const moved = { ...fields, port: 2222 }
    const refusals = [
      await admin.invalid('PUT', path, { ...old, port: 2222 }),
      await admin.invalid('PUT', path, { ...old, secret: 'abc' }),
      await admin.invalid('PUT', path, { ...old, driver: 'proxmox' }),
      await admin.invalid('PUT', path, moved),
      await admin.invalid('POST', NODES, fields),
    ]
    expect(refusals.flatMap(Object.keys)).toEqual([
      'fqdn',
      'driver',
      'driver',
      'keep_ssh_key',
      'fqdn',
    ])
    expect(await admin.ok('PUT', path, { ...moved, keep_ssh_key: true })).toMatchObject({
      port: 2222,
      ssh_public_key: publicKey,
    })

    const ssh_private_key = host().ssh.privateKey.replaceAll('\n', ' ')
    const changed = await admin.ok('PUT', path, { ...fields, ssh_private_key })
    expect(changed.ssh_public_key).not.toBe(publicKey)
    expect(await tried({ ...unpinned, node_id: node.id })).toMatchObject({ problems: [] })
    const rows = await panel.services.db.query.selectFrom('nodes').selectAll().execute()
    const written = [rows, changed, panel.logLines, await admin.get('/api/admin/activity')]
    expect(JSON.stringify(written)).not.toContain(host().ssh.privateKey.split('\n')[3])
    await admin.ok('DELETE', path)
  })

  test('is local only if the operator allows it, and gets what it lacks from the commands shown', async ({
    panel,
    admin,
    hurry,
  }) => {
    hurry(RARELY)
    const access = { driver: 'libvirt', via: 'local' }
    const fields = { ...(await settings(admin)), ...access }
    const obstacle = async () => (await admin.get(`${SET_UP}/local`)).obstacle
    expect(await obstacle()).toContain('BERTH_LIBVIRT_SHELL')
    expect(await admin.invalid('POST', NODES, fields)).toEqual({ via: await obstacle() })
    panel.services.drivers.options.libvirtShell = host().shell
    expect(await obstacle()).toBeNull()

    await host().run(`
      virsh 'pool-destroy disks; pool-destroy isos; pool-destroy backups; pool-destroy backups-2'
      cd /var/lib/berth/images
      qemu-img create -q -f qcow2 Rocky-9-GenericCloud-Base.latest.x86_64.qcow2 10G
      qemu-img create -q -f qcow2 -b 9000-small-guest.qcow2 -F qcow2 "9001-it's.qcow2"`)
    const discover = async () => (await admin.ok('POST', `${SET_UP}/discovery`, access)).members[0]
    const fixes = (await discover()).findings.filter(({ code }) => code.includes('pool'))
    expect(fixes).toMatchObject([
      { code: 'no_pool', severity: 'blocker' },
      { code: 'inactive_pools' },
    ])
    await host().run(fixes.map(({ command }) => command).join('\n'))

    const member = await discover()
    expect(member.vm_storages).toHaveLength(5)
    const preselected = [member.vm_storages, member.backup_storages, member.iso_storages]
    expect(preselected.map(([{ id }]) => id)).toEqual(['berth', 'backups', 'isos'])
    expect(member.templates).toMatchObject([
      { vmid: 9000, obstacle: null },
      { vmid: 9001, obstacle: { code: 'bad_image' } },
      { name: 'Rocky Linux 9', login_user: 'rocky', disk: 10 * GIB },
    ])
    expect(await host().run(member.templates[1].obstacle.command)).toContain('backing file')
    const choice = { ...fields, cluster: 'node-1', vm_storage: 'berth', template_vmids: [9000] }
    const [node] = await admin.ok('POST', SET_UP, { ...fields, members: [choice] })
    expect(node).toMatchObject({ ...access, vm_storage: 'berth', memory: member.memory })
    expect(await admin.invalid('POST', NODES, fields)).toEqual({ via: await obstacle() })
    await admin.ok('DELETE', `${NODES}/${node.id}`)
  })
})
