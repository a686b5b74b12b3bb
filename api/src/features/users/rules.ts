import type { createUser, Parsed, patchUser, User } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { conflict, found } from '../../http/refusals.ts'
import { listed } from '../../http/wording.ts'
import type { Services } from '../../services.ts'
import { endEarlierAccess } from '../account/earlier-access.ts'
import { record } from '../activity/store.ts'
import { announce } from '../events/changes.ts'
import { mailLink } from '../password-links/issue.ts'
import { endPreviewsOf } from '../remotes/previews.ts'
import type { Actor } from '../sessions/actor.ts'
import { hashPassword } from '../sessions/passwords.ts'
import { keepTokensOffAdmins, revokeAll } from '../tokens/rules.ts'
import { adminTokensOf, customerTokensOf } from '../tokens/store.ts'
import { refuseClaimedEmail } from './email-claims.ts'
import { insertUser, lockUser, saveUser, userById } from './store.ts'

export async function addUser(
  services: Services,
  actor: Actor,
  { password, invite, ...fields }: Parsed<typeof createUser, 'body'>,
): Promise<User> {
  const { db } = services
  keepTokensOffAdmins(actor, fields)
  const passwordHash = password === null ? null : await hashPassword(password)
  return db.transaction(async () => {
    await refuseClaimedEmail(db, fields.email)
    const userId = await insertUser(db, { ...fields, passwordHash })
    const summary = `Created the ${fields.root_admin ? 'admin ' : ''}account ${fields.email}`
    await record(db, actor, { event: 'user.create', summary, userId })
    if (invite) await mailLink(services, actor, userId)
    return userById(db, userId)
  })
}

export async function changeUser(
  db: Database,
  actor: Actor,
  userId: number,
  { password, ...fields }: Parsed<typeof patchUser, 'body'>,
): Promise<User> {
  const passwordHash = password === null ? undefined : await hashPassword(password)
  return db.transaction(async () => {
    await db.lock('admins')
    const before = await lockUser(db, userId)
    keepTokensOffAdmins(actor, { root_admin: before.root_admin || fields.root_admin })
    await saveUser(db, userId, { ...fields, passwordHash })
    await requireAnAdmin(db)
    if (passwordHash) await endEarlierAccess(db, actor, userId, actor.sessionId)

    const after = await userById(db, userId)
    if (!after.root_admin) {
      await revokeAll(db, actor, adminTokensOf(userId))
      await endPreviewsOf(db, actor, userId)
    }
    const notes = [
      after.email !== before.email && `was ${before.email}`,
      passwordHash && 'new password',
      after.root_admin && !before.root_admin && 'now admin',
      before.root_admin && !after.root_admin && 'no longer admin',
    ].filter(Boolean)
    const summary = `Changed the account ${after.email}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`
    await record(db, actor, { event: 'user.update', summary, userId })
    return after
  })
}

export async function removeUser(db: Database, actor: Actor, userId: number): Promise<void> {
  if (userId === actor.id) throw conflict('own_account', 'You cannot delete your own account.')
  await db.transaction(async () => {
    await db.lock('admins')
    const row = db.query.selectFrom('users').selectAll().where('id', '=', userId)
    const user = found(await row.forUpdate().executeTakeFirst(), 'user')
    keepTokensOffAdmins(actor, user)
    const servers = await db.query
      .selectFrom('servers')
      .select('name')
      .where('user_id', '=', userId)
      .orderBy('name')
      .execute()
    if (servers.length > 0) {
      throw conflict('in_use', `${user.name} still owns ${listed(servers)}. Delete those first.`)
    }
    await revokeAll(db, actor, adminTokensOf(userId))
    await revokeAll(db, actor, customerTokensOf(userId))
    await db.query.deleteFrom('users').where('id', '=', userId).execute()
    await requireAnAdmin(db)
    await record(db, actor, { event: 'user.delete', summary: `Deleted the account ${user.email}` })
    await announce(db, { resource: 'user', userId })
  })
}

/** Checked after the change and under the `admins` lock, so two admins cannot remove each other. */
async function requireAnAdmin(db: Database): Promise<void> {
  const admins = db.query.selectFrom('users').select('id').where('root_admin', '=', true)
  if (await admins.limit(1).executeTakeFirst()) return
  throw conflict('last_admin', 'This is the only admin. Make another user an admin first.')
}
