import { mkdir, readdir, rename, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { MIB } from '@berth/contracts'
import { describe, expect, test } from 'vitest'
import { backup } from '../commands/backup.ts'
import { restore } from '../commands/restore.ts'
import { rotateKey } from '../commands/rotate-key.ts'
import { onPostgres } from '../testing/index.ts'
import {
  addMigration,
  backupsIn,
  contentsIn,
  filledStorage,
  fixtures,
  run,
  startOn,
} from './testing/index.ts'
import { canMount, smallDisk } from './testing/small-disk.ts'

const { file, key } = fixtures().at(-1)

describe.runIf(canMount)('a full disk', { timeout: 240_000 }, () => {
  test.runIf(onPostgres)('stops a backup, a restore, an upgrade and a rotation', async () => {
    const storage = await filledStorage()
    const disk = await smallDisk(1)
    const env = { ...storage.env, BERTH_DATA_DIR: disk.path }
    await writeFile(join(disk.path, 'secret.key'), key)
    const before = await contentsIn(env)

    // Room for the start of a file, or for one of the two keys.
    await disk.fill(4096)
    await expect(run(backup, env, disk.path)).rejects.toThrow(/^No backup.*: the disk is full\.$/)
    await expect(run(restore, env, file, { replace: true })).rejects.toThrow(
      /^The present data could not be backed up .*: the disk is full\. Nothing was changed\.$/,
    )
    const forget = addMigration('9999-next', 'delete from activity')
    await expect(startOn(env)).rejects.toThrow(/the disk is full.*\n.*BERTH_UPGRADE_BACKUPS=0/)
    forget()
    expect((await readdir(disk.path, { recursive: true })).toSorted()).toEqual([
      'backups',
      'filler',
      'secret.key',
    ])
    await expect(run(rotateKey, env)).rejects.toThrow('the disk is full')
    expect(await contentsIn(env)).toEqual(before)

    addMigration('9999-next', 'delete from activity')
    await startOn({ ...env, BERTH_UPGRADE_BACKUPS: '0' })
    expect((await contentsIn(env)).activity).toEqual([])
    expect(await backupsIn(env)).toEqual([])
  })

  test('stops a restore over the embedded database, which stays as it was', async () => {
    const disk = await smallDisk(128)
    const env = { BERTH_DATA_DIR: disk.path, BERTH_KEY: key }
    await run(restore, env, file)
    const before = await contentsIn(env)
    const files = await readdir(disk.path)

    await disk.fill(8 * MIB)
    await expect(run(restore, env, file, { replace: true })).rejects.toThrow(
      'The backup could not be restored: the disk is full. Nothing was changed.',
    )
    expect((await readdir(disk.path)).toSorted()).toEqual(
      [...files, 'backups', 'filler'].toSorted(),
    )

    // As a restore leaves the folder if it is killed while removing the database that it replaces.
    await rename(join(disk.path, 'database'), join(disk.path, 'database.next'))
    await mkdir(join(disk.path, 'database/base'), { recursive: true })
    expect(await contentsIn(env)).toEqual(before)
  })
})
