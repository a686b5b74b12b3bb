import { inject, onTestFinished } from 'vitest'
import { copyStorage, type Storage } from './storage-copies.ts'

export type { Storage }

export const onPostgres = inject('backend') !== 'embedded'
/** The embedded database's turn, in a run where PostgreSQL has one too. */
export const isRepeat = !onPostgres && Boolean(process.env.BERTH_TEST_DATABASE_URL)

/** A data folder and a database of the kind that this run tests, with tables unless `bare`. */
export function makeStorage({ bare = false } = {}): Promise<Storage> {
  return copyStorage(inject('backend'), bare ? null : inject('template'))
}

/** As `makeStorage`, and removed when the test ends. */
export async function ownStorage(options = {}): Promise<Storage> {
  const storage = await makeStorage(options)
  onTestFinished(() => storage.remove())
  return storage
}
