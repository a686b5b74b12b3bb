/** What is libvirt's own about backups, snapshots and discs. The conformance suite has the rest. */
import { describe, expect, test } from 'vitest'
import type { BackupOptions } from '../backups.ts'
import {
  blankMachine,
  fill,
  filling,
  fillPool,
  holdCopy,
  killTask,
  POOLS,
} from './testing/blank-machines.ts'
import { lacksLab, useLab } from './testing/lab.ts'

const PLAIN: BackupOptions = { mode: 'snapshot', compression: 'none' }
const CANCELLED = { message: 'The task was cancelled.' }

describe.skipIf(lacksLab)('on a libvirt node', { timeout: 120_000 }, () => {
  const lab = useLab()
  const node = () => lab().nodes[0]
  const filesNamed = (pattern: string) => node().run(`find ${POOLS} -name '${pattern}'`)

  test('a backup holds every disk as it was when it began, and only root can read it', async () => {
    const vm = await blankMachine(node())
    const { backups, snapshots } = vm.driver
    const second = `${POOLS}/disks/a, $(b).raw`
    await vm.addDisk(second, 'raw')
    await vm.virsh('start')
    await Promise.all([vm.fillLive(1), vm.fillLive(2, 1)])
    await expect(snapshots.take(vm.machine, 'a')).rejects.toMatchObject({
      fault: 'snapshots_unsupported',
    })

    const archive = vm.newArchive()
    const hold = await holdCopy(node(), 'before')
    const task = await backups.start(vm.machine, archive, { mode: 'suspend', compression: 'zstd' })
    await hold.reached()
    expect(await vm.virsh('domstate')).toContain('running')
    await Promise.all([vm.fillLive(3), vm.fillLive(4, 1)])
    expect(await backups.find(archive)).toBeNull()
    await hold.release()
    await vm.done(task)
    expect(await filling(node(), second, 'raw')).toBe(4)
    expect((await backups.find(archive)).bytes).toBeLessThan(2 ** 20)
    expect(await node().run(`find ${POOLS}/backups -mindepth 1 -perm /077`)).toBe('')
    expect(await node().run('virsh -q "pool-refresh backups; vol-list backups"')).toMatch(
      /^\s*berth-backups +\S+\s*$/,
    )

    await vm.virsh('destroy')
    await vm.done(backups.restore(vm.machine, archive))
    expect([await filling(node(), vm.disk), await filling(node(), second, 'raw')]).toEqual([1, 2])
    expect(await filesNamed('*.part')).toBe('')
  })

  test('a backup that is cancelled, killed, out of room or without its VM leaves nothing', async () => {
    const vm = await blankMachine(node())
    const { backups } = vm.driver
    await fill(node(), vm.disk, 1)
    await vm.virsh('start', '--paused')
    async function expectNothingLeft(state = 'paused') {
      expect(await filesNamed(`*${vm.machine.marker.serverUuid}*`)).toBe('')
      expect(await filesNamed('*.part')).toBe('')
      expect(await vm.virsh('backup-dumpxml', '|| true')).not.toContain('<domainbackup')
      expect(await vm.virsh('domstate')).toContain(state)
    }

    const hold = await holdCopy(node(), 'after')
    const cancelled = await backups.start(vm.machine, vm.newArchive(), PLAIN)
    await hold.reached()
    await vm.driver.cancelTask(cancelled)
    await expect(vm.done(cancelled)).rejects.toMatchObject(CANCELLED)
    await expectNothingLeft()

    const halfMade = vm.newArchive()
    await node().run('rm /run/hold/reached')
    const killed = await backups.start(vm.machine, halfMade, PLAIN)
    await hold.reached()
    await killTask(node(), killed)
    await expect(vm.done(killed)).rejects.toThrow('cut off')
    expect(await backups.find(halfMade)).toBeNull()
    await backups.remove(halfMade)
    await hold.release()

    // It also has to end the export that the killed one left.
    await fillPool(node(), 'backups-2', 512)
    const tooLarge = backups.start(vm.machine, vm.newArchive('backups-2'), PLAIN)
    await expect(vm.done(tooLarge)).rejects.toMatchObject({ fault: 'storage_full' })
    await expectNothingLeft()

    const late = await holdCopy(node(), 'before')
    const orphaned = await backups.start(vm.machine, vm.newArchive(), PLAIN)
    await late.reached()
    await vm.virsh('destroy')
    await late.release()
    await expect(vm.done(orphaned)).rejects.toThrow('stopped during its backup')
    await expectNothingLeft('shut off')
  })

  test('a restore that is cancelled, killed, out of room or misled keeps the old disk', async () => {
    const vm = await blankMachine(node())
    const archive = vm.newArchive()
    const restore = () => vm.driver.backups.restore(vm.machine, archive)
    await fill(node(), vm.disk, 1)
    await vm.done(vm.driver.backups.start(vm.machine, archive, PLAIN))
    await fill(node(), vm.disk, 2)

    const hold = await holdCopy(node(), 'after')
    const killed = await restore()
    await hold.reached()
    await killTask(node(), killed)
    await expect(vm.done(killed)).rejects.toThrow('cut off')
    await node().run('rm /run/hold/reached')
    const cancelled = await restore()
    await hold.reached()
    await vm.driver.cancelTask(cancelled)
    await expect(vm.done(cancelled)).rejects.toMatchObject(CANCELLED)
    await hold.release()
    expect(await filesNamed('*.part')).toBe('')

    await fillPool(node(), 'disks', 512)
    await expect(vm.done(restore())).rejects.toMatchObject({ fault: 'storage_full' })

    const image = `$(echo ${POOLS}/backups/berth-backups/*${archive.id})/vda.qcow2`
    for (const options of ['backing_file=/tmp/other,backing_fmt=raw', 'data_file=/tmp/other']) {
      await node().run(
        `truncate -s 8M /tmp/other; qemu-img create -f qcow2 -o ${options} ${image} 8M`,
      )
      await expect(restore()).rejects.toThrow('refers to another file')
    }
    expect(await filling(node(), vm.disk)).toBe(2)
  })

  test("a restore brings back an adopted VM's own machine, after a reinstall replaced it", async () => {
    const vm = await blankMachine(node())
    const { driver, machine } = vm
    const archive = vm.newArchive()
    await node().run(`virsh dumpxml ${vm.name} >/tmp/reinstalled.xml
      virsh -q undefine ${vm.name}
      qemu-img create -q -f qcow2 /tmp/own.qcow2 4M
      cat <<END | virsh -q define /dev/stdin
        <domain type='qemu'><name>${vm.name}</name><memory unit='MiB'>32</memory>
          $(sed -n '/<metadata>/,/<\\/metadata>/p' /tmp/reinstalled.xml)
          <os><type machine='q35'>hvm</type></os>
          <devices>
            <disk><driver type='qcow2'/><source file='/tmp/own.qcow2'/><target dev='sda' bus='sata'/></disk>
            <interface type='bridge'><source bridge='br0'/><model type='e1000e'/></interface>
          </devices>
        </domain>
END`)
    await fill(node(), '/tmp/own.qcow2', 7)
    await vm.done(driver.backups.start(machine, archive, { ...PLAIN, compression: 'gzip' }))
    await node().run(`virsh -q 'undefine ${vm.name}; define /tmp/reinstalled.xml'`)
    const { macAddress } = await driver.inspect(machine.vmid)

    await vm.done(driver.backups.restore(machine, archive))
    expect(await driver.inspect(machine.vmid)).toMatchObject({
      ...machine,
      macAddress,
      disks: ['sda'],
    })
    expect(await filesNamed(`${vm.name}-*`)).toBe(`${vm.disk}\n`)
    expect(await filling(node(), vm.disk)).toBe(7)

    // Its definition lists kinds of device to boot from, and has no CD drive.
    await driver.media.set(machine, { discs: [], bootOrder: ['net0', 'sda'] })
    expect(await driver.media.devices(machine)).toMatchObject([
      { id: 'net0', boots: true },
      { id: 'sda', boots: true },
      { kind: 'cdrom', boots: false },
    ])
    await vm.virsh('start', '--paused')
  })

  test('an archive is found through any pool that has its folder, while that pool is active', async () => {
    const vm = await blankMachine(node())
    const { backups } = vm.driver
    const archive = vm.newArchive('shared')
    await vm.done(backups.start(vm.machine, { ...archive, storage: 'backups-2' }, PLAIN))
    expect(await backups.find(archive)).toBeNull()

    await node().run(`mkdir /tmp/shared; mount --bind ${POOLS}/backups-2 /tmp/shared
      virsh -q pool-define-as shared dir --target /tmp/shared`)
    await expect(backups.find(archive)).rejects.toThrow('no active pool')
    await expect(backups.remove(archive)).rejects.toThrow('no active pool')
    await node().run('virsh -q pool-start shared')
    expect(await backups.find(archive)).toMatchObject({ isProtected: false })
    await expect(backups.remove({ ...archive, id: '../..' })).rejects.toThrow('cannot be part')
  })

  test('a snapshot counts once every disk has it, and brings back each, also one that has grown', async () => {
    const vm = await blankMachine(node())
    const { driver, machine } = vm
    const second = `${POOLS}/disks/a,backing=b.qcow2`
    await vm.addDisk(second, 'qcow2')
    await node().run(`qemu-img snapshot -c first ${vm.disk}`)
    expect(await driver.snapshots.list(machine)).toEqual([])
    await vm.virsh('start', '--paused')
    await expect(driver.snapshots.rollBack(machine, 'first')).rejects.toThrow(
      'no complete snapshot',
    )

    await Promise.all([vm.fillLive(1), vm.fillLive(2, 1)])
    await vm.done(driver.snapshots.take(machine, 'first'))
    await Promise.all([vm.fillLive(3), vm.fillLive(4, 1)])
    await vm.done(driver.growDisk(machine, 16 * 2 ** 20))
    await vm.virsh('managedsave')
    await vm.done(driver.snapshots.rollBack(machine, 'first'))
    expect([await filling(node(), vm.disk), await filling(node(), second)]).toEqual([1, 2])
    expect(await driver.inspect(machine.vmid)).toMatchObject({ diskBytes: 8 * 2 ** 20 })
    expect(await vm.virsh('dominfo')).toMatch(/Managed save: +no/)
  })

  test('a running VM is given discs of any name, and no seed is taken for one', async () => {
    const vm = await blankMachine(node())
    const { media } = vm.driver
    const disc = { storage: 'disks', fileName: '-a <b> & "$(c)", d=e.ISO' }
    await node().run(`cd ${POOLS}/disks; truncate -s 1M './${disc.fileName}'
      cp ${vm.name}-seed.iso /tmp/own-seed.iso
      virsh -q attach-disk ${vm.name} /tmp/own-seed.iso hdc --type cdrom --config
      virsh -q start --paused ${vm.name}`)
    const loaded = async () => (await vm.virsh('domblklist')).match(/\/.*\.iso/gi)
    const seeds = await loaded()
    expect(seeds).toHaveLength(2)
    expect(await media.listDiscs('disks')).toEqual([{ ...disc, bytes: 2 ** 20 }])

    await media.set(vm.machine, { discs: [disc], bootOrder: ['sdb', 'hdc', 'sda', 'vda'] })
    expect(await loaded()).toContain(`${POOLS}/disks/${disc.fileName}`)
    expect(await media.devices(vm.machine)).toMatchObject([
      { id: 'sda', disc },
      { id: 'vda' },
      { id: 'net0' },
    ])
    await media.set(vm.machine, { discs: [], bootOrder: null })
    expect(await loaded()).toEqual(seeds)

    for (const fileName of [`${vm.name}-seed.iso`, '../isos/other.iso']) {
      const mounting = media.set(vm.machine, { discs: [{ ...disc, fileName }], bootOrder: null })
      await expect(mounting).rejects.toThrow('cannot be the name of an ISO')
    }
  })
})
