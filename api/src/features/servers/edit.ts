import { conflict, nodeUnavailable, noWorker } from '../../http/refusals.ts'
import { type OperationRow, operationRow, startOperation } from '../../jobs/operations.ts'
import { reasonFor, TIMED_OUT } from '../../jobs/verdict.ts'
import { hasLiveWorker } from '../../processes/registry.ts'
import type { Services } from '../../services.ts'
import { CONFIGURES_ITSELF } from '../adoption/cloud-init.ts'
import type { Actor } from '../sessions/actor.ts'
import { assertHasMachine } from './access.ts'
import type { Aspect } from './aspects/aspect.ts'
import { interruptOperation } from './interrupt.ts'
import { EDITABLE, editJob } from './jobs/edit.ts'
import { lockServer, type ServerRow } from './store.ts'
import { awaitOperation, requireNode, withServer } from './with-server.ts'

export interface Edit {
  /** One of `EDITABLE`. */
  aspect: Aspect
  /** Values that JSON can carry. */
  changes: Partial<ServerRow>
  /** For the aspect to read as `context.secret`. It is kept sealed, until the edit ends. */
  secret?: string
  /** The node takes the change at once, but the guest only when it next starts. */
  needsRestart?: boolean
  /** For the activity log. */
  event: string
  summary: string
}

/**
 * Makes a change that the customer waits for. When this returns, node and database both have it.
 * When it throws, the database has none of it, and the node is put back as soon as it can be.
 * `plan` runs with the server locked; it may refuse, or give null if there is nothing to do.
 */
export async function editServer(
  services: Services,
  actor: Actor,
  serverId: string,
  plan: (server: ServerRow) => Edit | null | Promise<Edit | null>,
): Promise<void> {
  const { db, installation } = services
  const operationId = await withServer(services, actor, serverId, 'configure', async (server) => {
    const edit = await plan(server)
    if (!edit) return null
    assertHasMachine(server)
    await requireNode(db, server)
    const { aspect, secret, ...rest } = edit
    if (!EDITABLE.includes(aspect)) throw new Error(`The edit job has no step ${aspect.name}.`)
    const token = actor.token && { name: actor.token.name }
    const author = { id: actor.id, ip: actor.ip, user: { name: actor.user.name }, token }
    const sealed = secret === undefined ? null : installation.vault.seal(secret)
    const input = { ...rest, aspect: aspect.name, author }
    return startOperation(services, actor, server, editJob, input, sealed)
  })
  if (operationId === null) return

  const { state, failure, detail } = await endOf(services, operationId)
  if (state === 'succeeded') return
  if (failure === CONFIGURES_ITSELF) throw conflict('no_cloud_init', failure)
  if (state === 'cancelled' && !(await hasLiveWorker(db))) throw noWorker()
  const isAdmin = actor.user.root_admin
  const reason = reasonFor({ isAdmin }, failure ?? TIMED_OUT)
  throw nodeUnavailable([reason, isAdmin && detail].filter(Boolean).join(' '))
}

/** Past the deadline it cancels the edit, so that one reported as failed can never succeed later. */
async function endOf({ db, timing }: Services, operationId: number): Promise<OperationRow> {
  const operation = await awaitOperation(db, operationId, Date.now() + timing.edit)
  if (operation.finished_at !== null) return operation
  return db.transaction(async () => {
    const server = await lockServer(db, operation.server_id)
    const { finished_at } = await operationRow(db, operationId)
    if (server && finished_at === null) await interruptOperation(db, server)
    return operationRow(db, operationId)
  })
}
