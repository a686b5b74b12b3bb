import { randomBytes } from 'node:crypto'
import type { Checksum, DownloadStatus } from '../../downloads.ts'
import type { Disc } from '../../media.ts'
import { assertFault, assertLike, assertSame } from '../assertions.ts'
import type { Bench } from '../bench.ts'
import type { Area } from '../check.ts'
import { isoStorageOf } from './media.ts'

const WRONG_CHECKSUM: Checksum = { algorithm: 'md5', digest: '0'.repeat(32) }

export const downloads: Area = {
  name: 'downloads',
  checks: {
    async 'an ISO is downloaded, never overwritten, and removed'(bench) {
      const { link, expected } = bench.need('download')
      const { downloads: driver } = bench.driver
      const disc = newDisc(bench)
      const remote = await driver.probe(link)
      assertLike('The link', remote, expected)

      assertSame('The download', await download(bench, link, disc), { state: 'succeeded' })
      assertLike('A second download', await download(bench, link, disc), { failure: 'file_exists' })
      const size = remote.bytes === null ? {} : { bytes: remote.bytes }
      assertLike('The file', await stored(bench, disc), { ...disc, ...size })
      const other = { ...disc, fileName: `other-${disc.fileName}` }
      assertSame("Another file's download", await driver.find(other, new Date(0)), null)

      await driver.remove(disc)
      await driver.remove(disc)
      assertSame('The file after its removal', await stored(bench, disc), undefined)
    },

    async 'a dead link or a wrong checksum is named, and leaves no file'(bench) {
      const { link, deadLink } = bench.need('download')
      const disc = newDisc(bench)
      await assertFault('A dead link', bench.driver.downloads.probe(deadLink), 'refused')
      const dead = await download(bench, deadLink, disc)
      assertLike('The download of a dead link', dead, { failure: 'link_unreachable' })
      const wrong = await download(bench, link, disc, WRONG_CHECKSUM)
      assertLike('The download with a wrong checksum', wrong, { failure: 'checksum_mismatch' })
      assertSame('The file', await stored(bench, disc), undefined)
    },
  },
}

function newDisc(bench: Bench): Disc {
  const fileName = `berth-check-${randomBytes(6).toString('hex')}.iso`
  const disc = { storage: isoStorageOf(bench), fileName }
  bench.leftovers.add(`${fileName} on ${disc.storage}`, () => bench.driver.downloads.remove(disc))
  return disc
}

async function download(
  { driver, tasks }: Bench,
  link: string,
  disc: Disc,
  checksum: Checksum | null = null,
): Promise<DownloadStatus> {
  const task = await tasks.begin('download', driver.downloads.start(link, disc, checksum))
  assertSame('The newest download', await driver.downloads.find(disc, new Date(0)), task)
  await tasks.outcomeOf(task)
  return driver.downloads.status(task)
}

async function stored(
  { driver }: Bench,
  disc: Disc,
): Promise<(Disc & { bytes: number }) | undefined> {
  return (await driver.media.listDiscs(disc.storage)).find(
    (each) => each.fileName === disc.fileName,
  )
}
