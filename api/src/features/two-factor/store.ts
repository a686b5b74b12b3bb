import type { TwoFactor } from '@berth/contracts'
import type { Selectable } from 'kysely'
import type { AuthenticatorTable } from '../../database/tables/users.ts'
import { type Database, NOW } from '../../database/database.ts'
import { announce } from '../events/changes.ts'
import { lockUser } from '../users/store.ts'
import { hashRecoveryCode, newRecoveryCodes } from './recovery-codes.ts'

export function findAuthenticator(
  db: Database,
  userId: number,
): Promise<Selectable<AuthenticatorTable> | undefined> {
  const rows = db.query.selectFrom('authenticators').selectAll()
  return rows.where('user_id', '=', userId).executeTakeFirst()
}

export async function hasTwoFactor(db: Database, userId: number): Promise<boolean> {
  return Boolean((await findAuthenticator(db, userId))?.enabled_at)
}

export async function twoFactorOf(db: Database, userId: number): Promise<TwoFactor> {
  const authenticator = await findAuthenticator(db, userId)
  const codes = db.query.selectFrom('recovery_codes').select('user_id')
  return {
    enabled_at: authenticator?.enabled_at?.toISOString() ?? null,
    recovery_codes_left: (await codes.where('user_id', '=', userId).execute()).length,
  }
}

/** Replaces a secret that was never confirmed. */
export async function proposeSecret(
  db: Database,
  userId: number,
  sealedSecret: string,
): Promise<void> {
  const fields = { sealed_secret: sealedSecret, created_at: NOW }
  await db.query
    .insertInto('authenticators')
    .values({ user_id: userId, ...fields })
    .onConflict((taken) => taken.column('user_id').doUpdateSet(fields))
    .execute()
}

export async function enable(db: Database, userId: number, step: number): Promise<void> {
  await db.query
    .updateTable('authenticators')
    .set({ enabled_at: NOW, last_step: step })
    .where('user_id', '=', userId)
    .execute()
}

/** False if a code of this step or a later one was used before. */
export async function spendStep(db: Database, userId: number, step: number): Promise<boolean> {
  const spent = await db.query
    .updateTable('authenticators')
    .set({ last_step: step })
    .where('user_id', '=', userId)
    .where('last_step', '<', step)
    .returning('user_id')
    .executeTakeFirst()
  return spent !== undefined
}

export async function spendRecoveryCode(
  db: Database,
  userId: number,
  code: string,
): Promise<boolean> {
  const spent = await db.query
    .deleteFrom('recovery_codes')
    .where('user_id', '=', userId)
    .where('code_hash', '=', hashRecoveryCode(code))
    .returning('user_id')
    .executeTakeFirst()
  return spent !== undefined
}

/** Gives the new codes. Only their hashes are stored. */
export async function replaceRecoveryCodes(db: Database, userId: number): Promise<string[]> {
  const codes = newRecoveryCodes()
  const rows = codes.map((code) => ({ user_id: userId, code_hash: hashRecoveryCode(code) }))
  await db.query.deleteFrom('recovery_codes').where('user_id', '=', userId).execute()
  await db.query.insertInto('recovery_codes').values(rows).execute()
  return codes
}

/** With it go the recovery codes and open challenges. Gives whether two-factor was on. */
export async function removeTwoFactor(db: Database, userId: number): Promise<boolean> {
  await lockUser(db, userId)
  const removed = await db.query
    .deleteFrom('authenticators')
    .where('user_id', '=', userId)
    .returning('enabled_at')
    .executeTakeFirst()
  await announce(db, { resource: 'user', userId })
  return Boolean(removed?.enabled_at)
}
