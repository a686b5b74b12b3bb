import {
  type AccountSshKey,
  addAccountSshKeys,
  deleteAccountSshKey,
  listAccountSshKeys,
  MOST_SSH_KEYS,
  type Parsed,
} from '@berth/contracts'
import type { Selectable } from 'kysely'
import type { SshKeyTable } from '../../database/tables/users.ts'
import type { Database } from '../../database/database.ts'
import { found, invalid } from '../../http/refusals.ts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import type { Actor } from '../sessions/actor.ts'
import { lockUser } from '../users/store.ts'
import { recordOwn } from './record-own.ts'
import { describeSshKey } from './ssh-key-facts.ts'

const LONGEST_NAME = 191

export function sshKeyRoutes({ db }: Services): Route[] {
  return [
    route(listAccountSshKeys, async ({ actor }) => ({ data: await keysOf(db, actor.id) })),
    route(addAccountSshKeys, async ({ actor, body }) => ({
      data: await db.transaction(() => addKeys(db, actor, body)),
    })),
    route(deleteAccountSshKey, ({ actor, params }) =>
      db.transaction(() => removeKey(db, actor, params.key)),
    ),
  ]
}

async function keysOf(db: Database, userId: number): Promise<AccountSshKey[]> {
  const rows = db.query.selectFrom('ssh_keys').selectAll().where('user_id', '=', userId)
  return (await rows.orderBy('id').execute()).map(present)
}

async function addKeys(
  db: Database,
  actor: Actor,
  { name, public_key: lines }: Parsed<typeof addAccountSshKeys, 'body'>,
): Promise<AccountSshKey[]> {
  await lockUser(db, actor.id)
  const saved = new Map((await keysOf(db, actor.id)).map((key) => [key.fingerprint, key.name]))
  const pasted = lines.map((line) => ({ line, ...describeSshKey(line) }))
  const fresh = pasted.filter(({ fingerprint }) => !saved.has(fingerprint))
  if (fresh.length === 0) {
    const known = saved.get(pasted[0]?.fingerprint ?? '')
    throw invalid('public_key', `This key is already on your account, as “${known}”.`)
  }
  if (saved.size + fresh.length > MOST_SSH_KEYS) {
    const problem = `An account holds at most ${MOST_SSH_KEYS} keys, and yours has ${saved.size}.`
    throw invalid('public_key', problem)
  }

  const values = fresh.map(({ line, type, fingerprint, comment }) => ({
    user_id: actor.id,
    name:
      name ??
      Array.from(comment || type)
        .slice(0, LONGEST_NAME)
        .join(''),
    public_key: line,
    fingerprint,
  }))
  const rows = await db.query.insertInto('ssh_keys').values(values).returningAll().execute()
  const summaries = rows.map((row) => `Added the SSH key ${row.name}`)
  await recordOwn(db, actor, 'account.ssh_key_add', ...summaries)
  return rows.map(present)
}

async function removeKey(db: Database, actor: Actor, id: number): Promise<void> {
  const removed = await db.query
    .deleteFrom('ssh_keys')
    .where('id', '=', id)
    .where('user_id', '=', actor.id)
    .returning('name')
    .executeTakeFirst()
  const { name } = found(removed, 'key')
  await recordOwn(db, actor, 'account.ssh_key_remove', `Removed the SSH key ${name}`)
}

function present(row: Selectable<SshKeyTable>): AccountSshKey {
  const { type } = describeSshKey(row.public_key)
  return { ...row, type, created_at: row.created_at.toISOString() }
}
