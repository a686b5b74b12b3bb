import { expect, test } from 'vitest'
import { connectionTo } from '../../../simulator/testing/index.ts'
import { expectFault, finish, GIB, hardwareOn, running } from '../../testing/rig.ts'
import { closedAfterTest, proxmoxRig } from '../testing/rig.ts'
import { volumeObstacles } from './volumes.ts'

async function cluster(options = {}) {
  const rig = await proxmoxRig({ peers: ['second'], peerStorage: 'lvmthin', pace: 0, ...options })
  const target = closedAfterTest(connectionTo(rig.node.peers[0]))
  const machine = await running(rig)
  const { migration } = rig.driver
  const codes = async (to = target) =>
    (await migration.obstacles(machine, to)).map(({ code }) => code)
  return { ...rig, rig, target, machine, migration, codes }
}

test('what Proxmox would refuse, or fail at midway, is an obstacle beforehand', async () => {
  const { rig, node, faults, driver, target, machine, migration, codes } = await cluster()
  expect(await codes()).toEqual([])

  const stranger = await proxmoxRig({ peers: ['second'] })
  const namesake = closedAfterTest(connectionTo(stranger.node.peers[0]))
  expect(await codes(namesake)).toEqual(['unrelated_target'])
  await expectFault(migration.start(machine, namesake), 'refused', 'its own cluster')

  const mend = faults.revokePrivileges('VM.Migrate')
  expect(await codes()).toEqual(['not_permitted'])
  expect(await driver.report()).toMatchObject({ problems: [], warnings: [] })
  expect((await driver.discovery.cluster()).findings).toMatchObject([
    {
      code: 'move_privileges',
      severity: 'warning',
      command: expect.stringContaining('VM.Migrate'),
    },
  ])
  mend()

  await driver.setHardware(machine, hardwareOn(rig, { bridge: 'vmbr1' }))
  await finish(driver, driver.snapshots.take(machine, 'before'))
  node.peers[0].faults.fillStorage()
  const config = { hostpci0: '01:00', sata5: 'local:iso/virtio-win.iso,media=cdrom' }
  node.editMachine(100, { haManaged: true, config })
  expect(await codes()).toEqual([
    'highly_available',
    'local_device',
    'local_device',
    'snapshots',
    'no_room',
    'no_bridge',
  ])
  await expectFault(migration.start(machine, target), 'refused', 'HA manager')
  expect(node.requests.filter((one) => one.method === 'POST' && /migrate/.test(one.path))).toEqual(
    [],
  )
})

test.each([
  // From, to, volume, running, with snapshots: the obstacles.
  ['lvmthin', 'zfspool', 'vm-100-disk-0', true, false, []],
  ['lvmthin', 'zfspool', 'vm-100-disk-0', false, false, ['no_storage']],
  ['lvmthin', 'zfspool', 'vm-100-cloudinit', true, false, ['no_storage']],
  ['lvmthin', 'lvmthin', 'vm-100-disk-0', false, true, ['snapshots']],
  ['zfspool', 'zfspool', 'vm-100-disk-0', false, true, []],
  ['zfspool', 'zfspool', 'vm-100-disk-0', true, true, ['snapshots']],
  ['dir', 'nfs', '100/vm-100-disk-0.qcow2', false, true, []],
])(
  'from %s to %s, %s (running: %s, snapshots: %s)',
  (from, to, name, running, hasSnapshots, codes) => {
    const storage = (id, type) => ({
      storage: id,
      type,
      content: 'images',
      shared: false,
      active: true,
    })
    const obstacles = volumeObstacles(
      { nodeName: 'second', vmStorage: 'there' },
      {
        running,
        hasSnapshots,
        local_disks: [
          { volid: `here:${name}`, size: GIB, cdrom: /cloud/.test(name), is_unused: false },
        ],
        local_resources: [],
        not_allowed_nodes: { second: { unavailable_storages: ['here'] } },
        storagesHere: [storage('here', from)],
        storagesThere: [storage('there', to)],
      },
    )
    expect(obstacles.map(({ code }) => code)).toEqual(codes)
  },
)
