import type { Database } from '../database/database.ts'
import { NEVER_RUN } from '../database/open-existing.ts'
import { takeSoleUse } from '../database/sole-use.ts'
import { record } from '../features/activity/store.ts'
import { StartupError } from '../startup-error.ts'
import { keyOf, storedInstallation } from './installation.ts'
import { type Key, type KeySettings, shelveKey } from './keys.ts'
import { reseal } from './reseal.ts'

export interface Rotation {
  secrets: number
  formerId: string
  /** Where the former key is kept, for the backups that need it. */
  formerFile: string
}

/**
 * Both keys are on disk before the commit, so a crash at any point loses neither. The key file is
 * replaced after it, by whoever next pairs it with the database. Null if `next` is the key already.
 */
export function commitRotation(
  db: Database,
  settings: KeySettings,
  next: Key,
): Promise<Rotation | null> {
  return db.transaction(async () => {
    await takeSoleUse(db)
    const stored = await storedInstallation(db)
    if (!stored) throw new StartupError(NEVER_RUN)
    if (next.vault.opens(stored.key_check)) return null

    const former = await keyOf(stored, settings)
    const [formerId, nextId] = [former.vault.keyId, next.vault.keyId]
    const secrets = await reseal(db, former.vault, next.vault)
    const summary = `Replaced the encryption key ${formerId} with ${nextId} from the command line`
    await record(db, null, { event: 'settings.key-rotate', summary })

    if (settings.key !== null) {
      // Whoever sets BERTH_KEY wants no readable key on the disk.
      const formerFile = await shelveKey(settings, 'sealed', formerId, next.vault.seal(former.text))
      return { secrets, formerId, formerFile }
    }
    const formerFile = await shelveKey(settings, 'retired', formerId, former.text)
    await shelveKey(settings, 'next', nextId, next.text)
    return { secrets, formerId, formerFile }
  })
}
