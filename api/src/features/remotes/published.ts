import type { listPublishedVersions, ReplyOf } from '@berth/contracts'
import { LATE, type Store, withPatience } from '@berth/deploy'
import { messageOf } from '../../errors.ts'
import { Refusal } from '../../http/refusals.ts'

/** A bucket that hangs would take minutes to fail by itself. */
const PATIENCE_MS = 5000

/** A store that is down is an answer, not a failure: the page shows all else that it knows. */
export async function publishedVersions(
  store: Store,
): Promise<ReplyOf<typeof listPublishedVersions>> {
  try {
    const data = (await inTime(store.versions())).map(({ name, version, publishedAt }) => ({
      remote: name,
      version,
      published_at: publishedAt.toISOString(),
    }))
    return { data, fault: null }
  } catch (error) {
    return { data: [], fault: messageOf(error) }
  }
}

export async function isPublished(
  store: Store,
  { remote, version }: { remote: string; version: string },
): Promise<boolean> {
  try {
    return (await inTime(store.find({ name: remote, version }))) !== null
  } catch (error) {
    const message = `The store cannot be read: ${messageOf(error)}`
    throw new Refusal(503, { message, code: 'store_unavailable' })
  }
}

async function inTime<T>(reading: Promise<T>): Promise<T> {
  const answer = await withPatience(PATIENCE_MS, reading)
  if (answer !== LATE) return answer
  throw new Error(`The store did not answer within ${PATIENCE_MS / 1000} seconds.`)
}
