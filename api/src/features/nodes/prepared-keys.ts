/**
 * A key must be authorised on a node before the node can be added, so Berth makes one for each
 * address that it is asked about. Asking again gives the same one, and no other address gets it.
 */

import { type Database, fromNow, NOW } from '../../database/database.ts'
import { makeKeyPair } from '../../drivers/libvirt/index.ts'
import { DAY } from '../../durations.ts'
import type { Services } from '../../services.ts'
import type { Address } from './settings.ts'

const KEPT_MS = 30 * DAY

export async function preparedKey(
  { db, installation: { vault } }: Services,
  { fqdn, port }: Address,
): Promise<{ privateKey: string; publicKey: string }> {
  const { privateKey, publicKey } = makeKeyPair('')
  const { sealed_key, public_key } = await db.query
    .insertInto('prepared_keys')
    .values({ fqdn, port, sealed_key: vault.seal(privateKey), public_key: publicKey.trim() })
    .onConflict((conflict) => conflict.columns(['fqdn', 'port']).doUpdateSet({ wanted_at: NOW }))
    .returning(['sealed_key', 'public_key'])
    .executeTakeFirstOrThrow()
  return { privateKey: vault.open(sealed_key), publicKey: public_key }
}

/** Once a node has its key, that is the only copy, and goes when the node does. */
export async function dropPreparedKey(db: Database, { fqdn, port }: Address): Promise<void> {
  await db.query
    .deleteFrom('prepared_keys')
    .where((is) => is.and({ fqdn, port }))
    .execute()
}

export async function prunePreparedKeys(db: Database): Promise<void> {
  await db.query.deleteFrom('prepared_keys').where('wanted_at', '<', fromNow(-KEPT_MS)).execute()
}
