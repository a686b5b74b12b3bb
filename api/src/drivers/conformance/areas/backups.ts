import assert from 'node:assert/strict'
import type { ArchiveRef, BackupOptions } from '../../backups.ts'
import type { Feature } from '../../limitations.ts'
import { backedUp, backupStorageOf, newArchive, PLAIN, removeArchive } from '../archives.ts'
import { assertFault, assertLike, assertSame } from '../assertions.ts'
import type { Bench } from '../bench.ts'
import type { Area, Check } from '../check.ts'
import { finishFound } from '../finding.ts'
import { hardwareOn, newMacAddress } from '../machines.ts'

export const backups: Area = {
  name: 'backups',
  checks: {
    async 'a backup is made once, protected, and removed without harm to the next'(bench) {
      const { backups: driver } = bench.driver
      backupStorageOf(bench)
      const machine = await bench.scratch.stopped()
      for (const storage of bench.rig.backupStorages) {
        const archive = await backedUp(bench, machine, { storage })
        assertSame('The task to make it again', await driver.start(machine, archive, PLAIN), null)
        const later = await backedUp(bench, machine, { storage })

        await driver.protect(archive, true)
        assertLike('The backup', await driver.find(archive), { isProtected: true })
        await removeArchive(bench, archive)
        await driver.remove(archive)
        assertSame('The removed backup', await driver.find(archive), null)
        assertLike('The later backup', await driver.find(later), { isProtected: false })
      }
    },

    async "a restore keeps the VM's marker and today's MAC address"(bench) {
      await assertRestores(bench, 'none')
    },

    'a backup compressed with zstd is restored': compressedWith('zstd'),
    'a backup compressed with gzip is restored': compressedWith('gzip'),
    'a backup compressed with LZO is restored': compressedWith('lzo'),

    async 'a running VM is backed up, but not restored'(bench) {
      const { driver } = bench
      const machine = await bench.scratch.existing()
      const archive = newArchive(bench, machine)
      await bench.scratch.running()
      await finishFound(bench, 'backup', machine.vmid, () =>
        driver.backups.start(machine, archive, PLAIN),
      )
      await assertHolds(bench, archive)
      await assertFault('A restore', driver.backups.restore(machine, archive), 'refused', 'running')
    },

    async 'a restore brings back a file in the guest'(bench) {
      const { driver, rig, guest, tasks } = bench
      backupStorageOf(bench)
      const machine = await guest.existing()
      for (const [index, storage] of rig.backupStorages.entries()) {
        const archive = await guest.inside(async (session) => {
          await session.writeNote(`archived${index}`)
          const made = await backedUp(bench, machine, { storage })
          await session.writeNote('newer')
          return made
        })
        await backedUp(bench, machine, { storage })
        await tasks.finish('restore', driver.backups.restore(await guest.stopped(), archive))
        assertSame(
          'The file',
          await guest.inside((session) => session.readNote()),
          `archived${index}`,
        )
      }
    },

    'a backup in suspend mode leaves the VM running': inMode('suspend'),
    'a backup in stop mode leaves the VM running': inMode('stop'),
  },
}

function inMode(mode: 'suspend' | 'stop'): Check {
  return async (bench) => {
    const { driver, guest, tasks } = bench
    await unlessRefused(bench, `backup_mode.${mode}`, { mode })
    const machine = await guest.running()
    const archive = newArchive(bench, machine)
    await guest.politely(
      () => tasks.finish('backup', driver.backups.start(machine, archive, { ...PLAIN, mode })),
      await guest.hasBooted(),
    )
    await assertHolds(bench, archive)
    assertLike('The VM', await driver.read(machine.vmid), { power: 'running' })
  }
}

function compressedWith(compression: 'lzo' | 'gzip' | 'zstd'): Check {
  return async (bench) => {
    await unlessRefused(bench, `backup_compression.${compression}`, { compression })
    await assertRestores(bench, compression)
  }
}

async function unlessRefused(
  bench: Bench,
  feature: Feature,
  options: Partial<BackupOptions>,
): Promise<void> {
  backupStorageOf(bench)
  await bench.unlessLimited(feature, async () => {
    const machine = await bench.scratch.existing()
    await assertFault('Such a backup', backedUp(bench, machine, options), 'refused')
  })
}

async function assertRestores(
  bench: Bench,
  compression: BackupOptions['compression'],
): Promise<void> {
  const { driver, rig } = bench
  backupStorageOf(bench)
  const machine = await bench.scratch.stopped()
  const archive = await backedUp(bench, machine, { compression })
  await assertHolds(bench, archive)
  const macAddress = newMacAddress()
  await driver.setHardware(machine, hardwareOn(rig, { macAddress }))
  await finishFound(bench, 'restore', machine.vmid, () => driver.backups.restore(machine, archive))
  assertLike('The VM', await driver.inspect(machine.vmid), { ...machine, macAddress, lock: null })
}

async function assertHolds({ driver }: Bench, archive: ArchiveRef): Promise<void> {
  assert.ok((await driver.backups.find(archive))?.bytes, 'The backup is missing or empty.')
}
