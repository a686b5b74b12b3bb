import type { Database } from '../../database/database.ts'
import type { Services } from '../../services.ts'
import type { ServerRow } from './store.ts'
import { requireNode } from './with-server.ts'

type Question<Answer> = (server: ServerRow) => Promise<Answer>

/**
 * What a page asks a server's node, asked once for all of this process's viewers. An answer is kept
 * for a minute, or until an operation ends: Berth changes a VM in no other way. A failure
 * serves only those who were waiting for it.
 */
export function sharedQuestion<Answer>(
  { db, timing }: Services,
  ask: Question<Answer>,
): Question<Answer> {
  const answers = new Map<string, Promise<Answer>>()
  return async (server) => {
    await requireNode(db, server)
    const key = [
      server.id,
      server.node_id,
      server.vmid,
      await lastEndedOperation(db, server),
    ].join()
    const known = answers.get(key)
    if (known) return known
    const answer = ask(server)
    answers.set(key, answer)
    const forget = (): void => void answers.delete(key)
    answer.then(() => setTimeout(forget, timing.sharedAnswer).unref(), forget)
    return answer
  }
}

async function lastEndedOperation(db: Database, server: ServerRow): Promise<number | null> {
  const ended = db.query
    .selectFrom('operations')
    .select(({ fn }) => fn.max<number | null>('id').as('id'))
    .where('server_id', '=', server.id)
    .where('finished_at', 'is not', null)
  return (await ended.executeTakeFirstOrThrow()).id
}
