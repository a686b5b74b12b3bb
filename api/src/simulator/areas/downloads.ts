/** ISOs fetched by URL, from a web that is made up. */
import * as v from 'valibot'
import { ISO_STORAGE } from '../inventory.ts'
import type { IsoFile } from '../iso-files.ts'
import { digestOf, fileAt, type WebFile } from '../made-up-web.ts'
import { invalid, Refusal } from '../refusal.ts'
import { route } from '../router.ts'
import type { Simulation } from '../simulation.ts'
import type { Task } from '../state.ts'
import type { Worker } from '../task-runner.ts'
import { requireStorage } from './content.ts'

const MIB = 2 ** 20
const MIB_PER_ROW = 32
const DIRECTORY = '/var/lib/vz/template/iso'

const Url = v.pipe(v.string(), v.regex(/^https?:\/\//, 'value does not match the regex pattern'))

export const downloadRoutes = [
  route('GET /nodes/{node}/query-url-metadata', { url: Url }, (simulation, { url }) => {
    simulation.require(`/nodes/${simulation.name}`, 'Sys.AccessNetwork')
    const file = fileAt(url)
    if (!file) {
      throw new Refusal(`invalid server response: '500 Can't connect (Name or service not known)'`)
    }
    return { filename: file.fileName || undefined, size: file.bytes, mimetype: file.mediaType }
  }),

  route(
    'POST /nodes/{node}/storage/{storage}/download-url',
    {
      storage: v.string(),
      content: v.literal('iso'),
      url: Url,
      filename: v.pipe(v.string(), v.maxLength(255)),
      checksum: v.optional(v.string(), ''),
      'checksum-algorithm': v.optional(
        v.picklist(['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512']),
      ),
    },
    (simulation, { storage, url, filename, checksum, 'checksum-algorithm': algorithm = '' }) => {
      simulation.require(`/storage/${storage}`, 'Datastore.AllocateTemplate')
      simulation.require(`/nodes/${simulation.name}`, 'Sys.AccessNetwork')
      if (checksum && !algorithm) throw invalid({ 'checksum-algorithm': 'missing property' })
      if (requireStorage(simulation, storage) !== ISO_STORAGE) {
        throw new Refusal(`storage '${storage}' is not configured for content-type 'iso'`)
      }
      const fileName = filename.replace(/.*[/\\]/, '').replace(/[^\w.-]/g, '_')
      if (!/\.(iso|img)$/i.test(fileName)) throw invalid({ filename: 'wrong file extension' })
      const endsAtOnce = !fileAt(url) || storedAs(simulation, fileName)
      return simulation.tasks.start('download', 0, {
        subject: fileName,
        input: { url, fileName, checksum, algorithm },
        ...(endsAtOnce && { lifelikeMs: 500 }),
      })
    },
  ),
]

export const downloadWorker: Worker = {
  lifelikeMs: 12_000,
  locksFile: false,

  logSoFar(simulation, { input: { url = '', fileName }, startedAt, endsAt }) {
    const share = Math.min(0.99, (simulation.now() - startedAt) / Math.max(1, endsAt - startedAt))
    const file = fileAt(url)
    const heading = `downloading ${url} to ${DIRECTORY}/${fileName}`
    return file ? [heading, ...wgetRows(file, share)] : [heading]
  },

  finish(simulation, task) {
    const { url = '', fileName = '' } = task.input
    task.log.push(`downloading ${url} to ${DIRECTORY}/${fileName}`)
    const existing = storedAs(simulation, fileName)
    if (existing && !task.input.checksum) {
      throw new Refusal(`refusing to override existing file '${DIRECTORY}/${fileName}'`)
    }
    if (existing) return verify(task, existing, ', aborting')

    const file = fileAt(url)
    if (!file) throw wgetFailure(task, 4, 'wget: unable to resolve host address')
    if (simulation.troubles.isoStorageIsFull) {
      throw wgetFailure(task, 3, `Cannot write to '${fileName}.tmp' (No space left on device).`)
    }
    task.log.push(...wgetRows(file, 1))
    if (task.input.checksum) verify(task, file)
    simulation.state.isos.push({ fileName, bytes: file.bytes, content: file.content })
  },
}

function storedAs({ state }: Simulation, fileName: string): IsoFile | undefined {
  return state.isos.find((iso) => iso.fileName === fileName)
}

function verify({ input }: Task, file: IsoFile, ending = ''): void {
  const { checksum = '', algorithm = '' } = input
  const digest = digestOf(file, algorithm)
  if (digest === checksum.toLowerCase()) return
  throw new Refusal(`checksum mismatch: got '${digest}' != expect '${checksum}'${ending}`)
}

function wgetFailure(task: Task, exitCode: number, complaint: string): Refusal {
  task.log.push(complaint)
  return new Refusal(`download failed: exit code ${exitCode}`)
}

/** A row reaches the log only once it is complete. */
function wgetRows({ bytes, mediaType }: WebFile, share: number): string[] {
  const rows = Array.from({ length: Math.floor((bytes * share) / MIB / MIB_PER_ROW) }, (_, row) => {
    const start = `${row * MIB_PER_ROW * 1024}K`.padStart(7)
    const percent = Math.floor(((row + 1) * MIB_PER_ROW * MIB * 100) / bytes)
    return `${start} ${'........ '.repeat(4)}${percent}% 112M 9s`
  })
  return [`Length: ${bytes} (${Math.round(bytes / MIB)}M) [${mediaType}]`, ...rows]
}
