import * as v from 'valibot'
import type { DownloadDriver, DownloadStatus } from '../downloads.ts'
import { DriverError, type TaskId } from '../driver.ts'
import type { Disc } from '../media.ts'
import type { Client } from './client.ts'
import { failureIn, progressIn, withoutLinks } from './download-log.ts'
import { listDiscs, storagePath } from './media.ts'
import { Figure, Upid } from './replies.ts'
import { exitStatusOf, isSuccess, logLines, ownTasks } from './tasks.ts'

/** At a row to each 32 MiB, enough for 150 GiB. */
const LOG_LINES_READ = 5000
const REMOVAL_PATIENCE_SECONDS = 10

const Metadata = v.object({
  filename: v.nullish(v.string(), null),
  size: Figure,
  mimetype: v.nullish(v.string(), null),
})

export function downloadDriver(client: Client): DownloadDriver {
  return {
    async probe(url) {
      const { filename, size, mimetype } = await client
        .request('GET', `${client.nodePath}/query-url-metadata`, Metadata, { url })
        .catch(hideLinks)
      return { fileName: filename, bytes: size ?? null, mediaType: mimetype }
    },

    start: (url, { storage, fileName }, checksum) =>
      client
        .request('POST', `${storagePath(client, storage)}/download-url`, Upid, {
          content: 'iso',
          url,
          filename: fileName,
          checksum: checksum?.digest,
          'checksum-algorithm': checksum?.algorithm,
        })
        .catch(hideLinks),

    async find({ fileName }, since) {
      const tasks = await ownTasks(client, { typefilter: 'download' }, since)
      return tasks.find(({ subject }) => subject === fileName)?.upid ?? null
    },

    status: (task) => status(client, task),
    remove: (disc) => remove(client, disc),
  }
}

async function status(client: Client, task: TaskId): Promise<DownloadStatus> {
  const ending = await exitStatusOf(client, task)
  if (ending.state === 'forgotten') return ending
  if (ending.state === 'stopped' && isSuccess(ending.exitStatus)) return { state: 'succeeded' }
  const lines = await logLines(client, task, LOG_LINES_READ)
  if (ending.state === 'running') return { state: 'running', ...progressIn(lines) }
  return { state: 'failed', ...failureIn(ending.exitStatus, lines, [client.connection.secret]) }
}

async function remove(client: Client, { storage, fileName }: Disc): Promise<void> {
  const discs = await listDiscs(client, storage)
  if (!discs.some((disc) => disc.fileName === fileName)) return
  const volume = encodeURIComponent(`${storage}:iso/${fileName}`)
  const path = `${storagePath(client, storage)}/content/${volume}`
  const unfinished = await client.request('DELETE', path, v.nullable(Upid), {
    delay: REMOVAL_PATIENCE_SECONDS,
  })
  if (unfinished) throw new DriverError('busy', `${fileName} is still being removed.`)
}

function hideLinks(error: unknown): never {
  throw error instanceof DriverError
    ? new DriverError(error.fault, withoutLinks(error.message))
    : error
}
