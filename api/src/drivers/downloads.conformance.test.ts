/** What every driver must do to fetch and remove ISO files. */
import { describe, expect, test, vi } from 'vitest'
import { proxmoxRig } from './proxmox/testing/rig.ts'
import { expectFault, type Rig } from './testing/rig.ts'

const RIGS: [string, () => Promise<Rig>][] = [
  ['Proxmox VE 8, simulated', () => proxmoxRig({ version: 8, pace: 0 })],
  ['Proxmox VE 9, simulated', () => proxmoxRig({ version: 9, pace: 0 })],
]

const LINK = 'https://mirror.example.com/rescue.iso'
const DEAD_LINK = 'https://mirror.invalid/rescue.iso'

describe.each(RIGS)('%s', (_, startRig) => {
  test('a file appears only when it is whole and right, is never overwritten, and can be removed', async () => {
    const { driver, isoStorage } = await startRig()
    const { downloads } = driver
    const disc = { storage: isoStorage, fileName: 'rescue.iso' }
    const stored = async () =>
      (await driver.media.listDiscs(isoStorage)).find(({ fileName }) => fileName === disc.fileName)
    async function download(link: string, checksum = null) {
      const task = await downloads.start(link, disc, checksum)
      expect(await downloads.find(disc, new Date(0))).toBe(task)
      return vi.waitUntil(async () => {
        const status = await downloads.status(task)
        return status.state !== 'running' && status
      })
    }

    await expectFault(downloads.probe(DEAD_LINK), 'refused')
    expect(await download(DEAD_LINK)).toMatchObject({ failure: 'link_unreachable' })
    expect(await download(LINK, { algorithm: 'md5', digest: '0'.repeat(32) })).toMatchObject({
      failure: 'checksum_mismatch',
    })
    expect(await stored()).toBeUndefined()

    const { fileName, bytes } = await downloads.probe(LINK)
    expect(await download(LINK)).toEqual({ state: 'succeeded' })
    expect(await download(`${LINK}/other.iso`)).toMatchObject({ failure: 'file_exists' })
    expect(await stored()).toMatchObject({ fileName, bytes })
    expect(await downloads.find({ ...disc, fileName: 'other.iso' }, new Date(0))).toBeNull()

    await downloads.remove(disc)
    await downloads.remove(disc)
    expect(await stored()).toBeUndefined()
  })
})
