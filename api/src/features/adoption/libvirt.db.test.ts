/** Domains as operators make them, through the panel, on a real libvirt. None has anything to boot. */
import { GIB, MIB } from '@berth/contracts'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { lacksLab, useLab } from '../../drivers/libvirt/testing/lab.ts'
import { verdictsOn } from '../../drivers/libvirt/testing/packets.ts'
import { readBytes } from '../../drivers/read-bytes.ts'
import { HOUR } from '../../durations.ts'
import {
  ADMIN,
  addUser,
  applied,
  type Client,
  gone,
  makeStorage,
  type Storage,
  settled,
  signIn,
  startTestPanel,
  type TestPanel,
} from '../../testing/index.ts'
import { recordAverages } from '../history/record.ts'
import { machineOf } from '../servers/machine-ref.ts'

const DISKS = '/var/lib/libvirt/disks'
const SHOP = "Ann's <shop> $(x)"

const disk = (file: string, dev: string, format = 'raw') => `
  <disk type="file"><driver type="${format}"/><source file="${DISKS}/${file}"/><target dev="${dev}"/></disk>`

const domain = (name: string, number: number, machine: string, devices: string) => `
  <domain type="qemu">
    <name>${name.replace('<', '&lt;')}</name>
    <uuid>00000000-0000-4000-8000-00000000000${number}</uuid>
    <memory unit="MiB">32</memory>
    <os><type machine="${machine}">hvm</type></os>
    <devices>${devices}</devices>
  </domain>`

const shopDevices = `${disk('shop root.img', 'vda')}${disk('shop data.img', 'vdb')}
  <interface type="network">
    <source network="public"/><model type="virtio"/>
    <filterref filter="shop"><parameter name="IP" value="192.0.2.10"/></filterref>
  </interface>
  <interface type="bridge"><source bridge="br0"/><model type="virtio"/></interface>
  <serial type="unix"><source mode="bind" path="/run/shop.sock"/></serial>
  <graphics type="vnc" listen="127.0.0.1" passwd="s3cret"/>`

const SET_UP = `
  cd ${DISKS}
  truncate -s 8M 'shop root.img' 'shop data.img' base.img
  qemu-img create -q -f qcow2 -F raw -b base.img linked.qcow2
  load() { virsh -q $1 /dev/stdin; }
  load net-create <<'END'
<network><name>public</name><forward mode="bridge"/><bridge name="br0"/></network>
END
  load nwfilter-define <<'END'
<filter name="shop">
  <filterref filter="clean-traffic"/>
  <rule action="drop" direction="out"><tcp dstportstart="25" comment="No mail"/></rule>
  <rule action="drop" direction="in"><udp srcportstart="19"/></rule>
</filter>
END
  load define <<'END'
${domain(SHOP, 1, 'q35', shopDevices)}
END
  load 'create --paused' <<'END'
${domain('fleeting', 2, 'pc', disk('base.img', 'vda'))}
END
  load define <<'END'
${domain('linked', 3, 'pc', disk('linked.qcow2', 'vda', 'qcow2'))}
END
  virsh -q start --paused 00000000-0000-4000-8000-000000000001`

describe.skipIf(lacksLab)('on libvirt', () => {
  const lab = useLab()
  let storage: Storage
  let panel: TestPanel
  let admin: Client
  let nodeId: number

  const run = (script: string) => lab().nodes[0].run(script)
  const pathOf = ({ id }: { id: string }) => `/api/admin/servers/${id}`
  async function adopt(vmid: number) {
    const { id: user_id } = await addUser(admin)
    const path = `/api/admin/nodes/${nodeId}/unmanaged-vms/import`
    const [result] = await admin.ok('POST', path, { machines: [{ vmid, user_id }] })
    const server = await settled(admin, await admin.get(pathOf(result.server)))
    expect(server.operation, server.operation.detail).toMatchObject({ state: 'succeeded' })
    return server
  }

  beforeAll(async () => {
    const [{ shell, bridge, vmStorage, isoStorage }] = lab().nodes
    await run(SET_UP)
    storage = await makeStorage()
    const timing = { watch: 1000, survey: HOUR }
    panel = await startTestPanel(storage, { env: { BERTH_LIBVIRT_SHELL: shell }, timing })
    admin = await signIn(panel.url, ADMIN)
    const location = await admin.ok('POST', '/api/admin/locations', { short_code: 'lab' })
    const node = await admin.ok('POST', '/api/admin/nodes', {
      driver: 'libvirt',
      via: 'local',
      name: 'node-1',
      location_id: location.id,
      memory: GIB,
      disk: GIB,
      vm_storage: vmStorage,
      backup_storage: vmStorage,
      iso_storage: isoStorage,
      network: bridge,
    })
    nodeId = node.id
    const pool = await admin.ok('POST', '/api/admin/address-pools', {
      name: 'p',
      node_ids: [nodeId],
    })
    const address = { address: '192.0.2.10', cidr: 24, gateway: '192.0.2.1' }
    await admin.ok('POST', `/api/admin/address-pools/${pool.id}/addresses`, address)
  })
  afterAll(async () => {
    await panel?.stop()
    await storage?.remove()
  })

  test('a running domain is adopted, accepted, resized and deleted, less its other disk', async () => {
    const pid = () => run('cat /run/libvirt/qemu/Ann*.pid')
    const before = await pid()
    expect(await admin.get(`/api/admin/nodes/${nodeId}/unmanaged-vms`)).toMatchObject([
      { vmid: 500_000_001, name: SHOP, disk: 8 * MIB, other_disks: 1, addresses: ['192.0.2.10'] },
      { name: 'fleeting', obstacle: null },
      { name: 'linked', power: 'stopped' },
    ])
    const server = await adopt(500_000_001)
    await recordAverages(panel.services, nodeId)
    const { changes, digest } = await admin.get(`${pathOf(server)}/adoption`)
    expect(Object.fromEntries(changes.map(({ kind, from }) => [kind, from]))).toEqual({
      adapters_unplugged: ['net1'],
      rules_dropped: ['drop in udp srcportstart=19'],
      starts_with_node: null,
      cd_drive: null,
      unmanaged_disks: ['vdb'],
      no_cloud_init: null,
    })

    await admin.ok('POST', `${pathOf(server)}/adoption/accept`, { digest })
    await applied(admin, server)
    const limits = { disk: 16 * MIB, memory: 48 * MIB }
    await admin.ok('PATCH', `${pathOf(server)}/settings/build`, limits)
    await applied(admin, server)
    const sent = { direction: 'out', protocol: 'tcp', destination: '198.51.100.1' } as const
    const probes = [
      { ...sent, source: '192.0.2.10', port: 80 },
      { ...sent, source: '192.0.2.10', port: 25 },
      { ...sent, source: '192.0.2.11', port: 80 },
    ]
    expect(await verdictsOn(lab().nodes[0], SHOP, probes)).toEqual(['accept', 'drop', 'drop'])
    const driver = await panel.services.drivers.forNode(nodeId)
    expect(await driver.adoption.describe(server.vmid)).toMatchObject({
      memoryBytes: 48 * MIB,
      disks: [{ bytes: 16 * MIB }, { bytes: 8 * MIB }],
      adapters: [{ bridge: 'br0', isPlugged: true }, { isPlugged: false }],
    })
    expect(await pid()).toBe(before)

    await recordAverages(panel.services, nodeId)
    const { points } = await admin.get(`/api/client/servers/${server.id}/history`)
    expect(points.some(({ memory_used }) => memory_used > MIB)).toBe(true)

    const machine = machineOf(panel.services.installation, server)
    const serial = await driver.consoles.open(machine, 'serial')
    const display = await driver.consoles.open(machine, 'graphical')
    // Version, no authentication, a shared display. Then the same from the node, and its size.
    await display.write(Buffer.from('RFB 003.008\n\x01\x01', 'latin1'))
    const greeting = await readBytes(display.output, 12 + 2 + 4 + 2)
    expect(greeting.readUInt16BE(18)).toBeGreaterThanOrEqual(640)
    expect(
      await run(
        'virsh -q qemu-monitor-command --hmp 00000000-0000-4000-8000-000000000001 info chardev',
      ),
    ).toMatch(/charserial0: filename=unix:/)
    for (const each of [serial, display]) each.close()

    const ports = Array.from({ length: 15 }, (_, index) => `${index + 1}`)
    const rules = Array.from({ length: 17 }, () => ({
      direction: 'in',
      action: 'drop',
      protocol: 'tcp',
      ports,
    }))
    const firewall = { version: 1, inbound_policy: 'accept', outbound_policy: 'accept', rules }
    expect(
      await admin.invalid('PUT', `/api/client/servers/${server.id}/firewall`, firewall),
    ).toEqual({
      rules: expect.stringContaining('make 510 combinations'),
    })

    await admin.send('DELETE', pathOf(server))
    await gone(admin, server)
    expect(
      await run(`ls ${DISKS} | grep shop; virsh -q nwfilter-list | grep -o 'berth.*\\|shop'`),
    ).toBe('shop data.img\nshop\n')
  }, 180_000)

  test("a transient domain outlasts a stop, and its disk its deletion while another's rests on it", async () => {
    const server = await adopt(500_000_002)
    await run('virsh -q destroy fleeting; virsh -q domstate fleeting')
    await admin.send('DELETE', pathOf(server))
    await gone(admin, server)
    expect(await run(`virsh -q list --all --name; ls ${DISKS} | grep base`)).toMatch(
      /^linked\s+base.img\n$/,
    )
  })
})
