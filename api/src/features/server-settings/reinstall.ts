import type { Parsed, reinstallServer } from '@berth/contracts'
import { startOperation } from '../../jobs/operations.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { dropPendingPower } from '../servers/aspects/suspension.ts'
import { fittingTemplate } from '../servers/install.ts'
import { reinstallJob } from '../servers/jobs/reinstall.ts'
import { saveServer } from '../servers/store.ts'
import { requireNode, withServer } from '../servers/with-server.ts'
import type { Actor } from '../sessions/actor.ts'

export function reinstall(
  services: Services,
  actor: Actor,
  serverId: string,
  { template_uuid, account_password, start_on_completion }: Parsed<typeof reinstallServer, 'body'>,
): Promise<void> {
  const { db, installation } = services
  return withServer(services, actor, serverId, 'configure', async (server) => {
    const { uuid, vmid, name, os_family, login_user } = await fittingTemplate(
      db,
      server,
      template_uuid,
      { withHidden: actor.user.root_admin },
    )
    await requireNode(db, server)
    const { power } = await db.query
      .selectFrom('server_readings')
      .select('power')
      .where('server_id', '=', server.id)
      .executeTakeFirstOrThrow()
    const input = {
      template: { uuid, vmid },
      start: start_on_completion,
      image: { name, os_family, login_user },
      before: {
        running: power === 'running',
        restoreFailed: server.operation_status === 'restore_failed',
      },
    }
    const sealedPassword = installation.vault.seal(account_password)
    await startOperation(services, actor, server, reinstallJob, input, sealedPassword)
    await dropPendingPower(db, server)
    await saveServer(db, server.id, { operation_status: 'installing' })
    const summary = `Asked to reinstall ${name} on the server`
    await record(db, actor, { event: 'server.reinstall', summary, server })
  })
}
