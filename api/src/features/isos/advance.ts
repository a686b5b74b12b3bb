/** One look at a download: start its task, find it again, stop it, or note how far it is. */

import { algorithmOf } from '@berth/contracts'
import { hide, secretsIn } from '@berth/deploy/secrets'
import { NOW } from '../../database/database.ts'
import {
  CLOCK_SKEW_MS,
  type Driver,
  DriverError,
  hasFault,
  type TaskId,
} from '../../drivers/driver.ts'
import type { Services } from '../../services.ts'
import { announce } from '../events/changes.ts'
import type { Download, DownloadTurn } from './download-turn.ts'
import { discOf } from './store.ts'

export async function advance(services: Services, turn: DownloadTurn): Promise<void> {
  const { download } = turn
  const isOverdue = Date.now() - download.started_at.getTime() > services.timing.download
  const stopReason = download.stop_reason ?? (isOverdue ? 'timed_out' : null)
  if (stopReason && download.sent_at === null) return turn.fail(stopReason, null)
  try {
    const driver = await services.drivers.forNode(download.node_id)
    const task = download.task ?? (await recoverTask(driver, turn))
    if (task !== null) await follow(services, driver, turn, task, stopReason)
    else if (stopReason) await turn.fail(stopReason, null)
    else await send(services, driver, turn)
  } catch (error) {
    if (!(error instanceof DriverError)) throw error
    await waitForNode(services, turn, error)
  }
}

async function send(services: Services, driver: Driver, turn: DownloadTurn): Promise<void> {
  const { download } = turn
  const link = services.installation.vault.open(download.sealed_link)
  const digest = download.checksum ?? ''
  const algorithm = algorithmOf(digest)
  const checksum = algorithm ? { algorithm, digest } : null
  await turn.renew({ sent_at: NOW })
  try {
    const task = await turn.fence.around(() =>
      driver.downloads.start(link, discOf(download), checksum),
    )
    await turn.end(0, { task })
  } catch (error) {
    if (hasFault(error, 'storage_full')) return turn.fail('storage_full', error.message)
    if (hasFault(error, 'refused', 'denied')) return turn.fail('other', error.message)
    throw error
  }
}

/** The task of a request whose reply was lost, whose sender died, or that an outage hid. */
async function recoverTask(driver: Driver, turn: DownloadTurn): Promise<TaskId | null> {
  const { download } = turn
  if (download.sent_at === null) return null
  const since = new Date(download.sent_at.getTime() - CLOCK_SKEW_MS)
  const task = await driver.downloads.find(discOf(download), since)
  if (task === null || (await cameToNothing(driver, download, task))) return null
  await turn.save({ task })
  return task
}

/** Such a task may be an earlier attempt's, so the node is asked again and gives its own reason. */
async function cameToNothing(driver: Driver, download: Download, task: TaskId): Promise<boolean> {
  const { state } = await driver.downloads.status(task)
  if (state !== 'succeeded') return state === 'failed'
  const discs = await driver.media.listDiscs(download.storage)
  return !discs.some(({ fileName }) => fileName === download.file_name)
}

async function follow(
  { installation, timing }: Services,
  driver: Driver,
  turn: DownloadTurn,
  task: TaskId,
  stopReason: Download['stop_reason'],
): Promise<void> {
  const { download } = turn
  const status = await driver.downloads.status(task)
  if (status.state === 'running') {
    if (stopReason) await driver.cancelTask(task)
    await turn.noteProgress(status.receivedBytes, status.totalBytes ?? download.size)
    return turn.end(timing.downloadProgress)
  }
  if (status.state === 'failed') {
    if (stopReason) return turn.fail(stopReason, null)
    const secrets = secretsIn(installation.vault.open(download.sealed_link))
    return turn.fail(status.failure, hide(status.detail, secrets))
  }
  const discs = await driver.media.listDiscs(download.storage)
  const file = discs.find(({ fileName }) => fileName === download.file_name)
  if (status.state === 'succeeded') {
    return file
      ? turn.succeed(file.bytes)
      : turn.fail('other', 'The download ended well, but its file is not on the storage.')
  }
  // The node forgot the task. Asked again, it checks a file that is there against the checksum.
  if (file && download.checksum === null) return turn.succeed(file.bytes)
  return turn.end(0, { task: null, sent_at: null })
}

/** The node goes on downloading while Berth cannot reach it, so an outage is sat out for a while. */
async function waitForNode(
  { db, timing }: Services,
  turn: DownloadTurn,
  error: DriverError,
): Promise<void> {
  const since = turn.download.unreachable_since
  if (since && Date.now() - since.getTime() > timing.nodeOutage) {
    return turn.fail('node_unreachable', error.message)
  }
  // Long enough for a request whose reply was lost to have turned up as a task.
  await turn.end(timing.lostRequest, { unreachable_since: since ?? NOW })
  if (!since) await announce(db, { resource: 'iso-download' })
}
