import type { TwoFactorSetup } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { MINUTE } from '../../durations.ts'
import { conflict, type Refusal } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { appName } from '../../web/head.ts'
import { holdAccount } from '../account/hold-account.ts'
import { recordOwn } from '../account/record-own.ts'
import { record } from '../activity/store.ts'
import type { Actor, SessionActor } from '../sessions/actor.ts'
import { endOtherSessions } from '../sessions/store.ts'
import { readAppearance } from '../settings/appearance.ts'
import { keepTokensOffAdmins } from '../tokens/rules.ts'
import { lockUser } from '../users/store.ts'
import {
  enable,
  findAuthenticator,
  hasTwoFactor,
  proposeSecret,
  removeTwoFactor,
  replaceRecoveryCodes,
} from './store.ts'
import { newSecret, provisioningUri, stepOf } from './totp.ts'

/** After this, the password that began a set-up has to be given again. */
const SETUP_MS = 30 * MINUTE

export const WRONG_CODE =
  'This code is wrong. If the next one fails too, check your device’s clock.'

export function beginSetup(
  { db, installation }: Services,
  actor: SessionActor,
): Promise<TwoFactorSetup> {
  return db.transaction(async () => {
    await holdAccount(db, actor)
    if (await hasTwoFactor(db, actor.id)) throw alreadyOn()
    const secret = newSecret()
    await proposeSecret(db, actor.id, installation.vault.seal(secret))
    const issuer = appName(await readAppearance(db))
    return { secret, uri: provisioningUri(secret, issuer, actor.user.email) }
  })
}

/** Gives the recovery codes, or null for a wrong code. */
export function confirmSetup(
  { db, installation }: Services,
  actor: SessionActor,
  code: string,
): Promise<string[] | null> {
  return db.transaction(async () => {
    await holdAccount(db, actor)
    const proposed = await findAuthenticator(db, actor.id)
    if (proposed?.enabled_at) throw alreadyOn()
    if (!proposed || Date.now() - proposed.created_at.getTime() > SETUP_MS) {
      throw conflict('setup_expired', 'This set-up has expired. Start it again.')
    }
    const step = stepOf(installation.vault.open(proposed.sealed_secret), code)
    if (step === null) return null

    await enable(db, actor.id, step)
    await endOtherSessions(db, actor.id, actor.sessionId)
    await recordOwn(db, actor, 'account.two_factor', 'Turned on two-factor authentication')
    return replaceRecoveryCodes(db, actor.id)
  })
}

export function renewCodes(db: Database, actor: SessionActor): Promise<string[]> {
  return db.transaction(async () => {
    await holdAccount(db, actor)
    if (!(await hasTwoFactor(db, actor.id))) throw notOn()
    await recordOwn(db, actor, 'account.two_factor', 'Replaced the recovery codes')
    return replaceRecoveryCodes(db, actor.id)
  })
}

export function turnOff(db: Database, actor: SessionActor): Promise<void> {
  return db.transaction(async () => {
    await holdAccount(db, actor)
    if (!(await removeTwoFactor(db, actor.id))) throw notOn()
    await recordOwn(db, actor, 'account.two_factor', 'Turned off two-factor authentication')
  })
}

/** For a user who has lost both the authenticator and the recovery codes. */
export function resetFor(db: Database, admin: Actor, userId: number): Promise<void> {
  // Or an admin's borrowed session could do without the password.
  if (userId === admin.id) {
    throw conflict(
      'own_account',
      'Turn off your own two-factor authentication on your account page.',
    )
  }
  return db.transaction(async () => {
    const user = await lockUser(db, userId)
    keepTokensOffAdmins(admin, user)
    if (!(await removeTwoFactor(db, userId))) throw notOn()
    const summary = `Reset two-factor authentication for ${user.email}`
    await record(db, admin, { event: 'user.two_factor_reset', summary, userId })
  })
}

function alreadyOn(): Refusal {
  return conflict('two_factor_on', 'Two-factor authentication is already on.')
}

function notOn(): Refusal {
  return conflict('two_factor_off', 'Two-factor authentication is not on.')
}
