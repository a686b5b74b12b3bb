import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { rm, statfs, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { ownFolder } from '../../testing/own-folder.ts'

const PRIVATELY = ['--mount', ...(process.getuid?.() === 0 ? [] : ['--map-root-user'])]

export const canMount =
  spawnSync('unshare', [...PRIVATELY, 'mount', '-t', 'tmpfs', 'tmpfs', tmpdir()]).status === 0

/** A real file system that can be filled. Only its holder has it mounted, so it ends with the test. */
export async function smallDisk(mebibytes: number) {
  const mountPoint = ownFolder()
  const script = `mount -t tmpfs -o size=${mebibytes}m tmpfs "$0" && echo mounted && exec cat`
  const holder = spawn('unshare', [...PRIVATELY, 'sh', '-c', script, mountPoint])
  onTestFinished(() => void holder.stdin.end())
  await once(holder.stdout, 'data')

  const path = `/proc/${holder.pid}/root${mountPoint}`
  const filler = join(path, 'filler')
  return {
    path,
    /** Leaves so many bytes free. */
    async fill(room: number) {
      await rm(filler, { force: true })
      const { bavail, bsize } = await statfs(path)
      await writeFile(filler, Buffer.alloc(bavail * bsize - room))
    },
    free: () => rm(filler),
  }
}
