import type { Parsed, retryInstallation } from '@berth/contracts'
import * as v from 'valibot'
import { type Database, json } from '../../database/database.ts'
import { conflict, invalid } from '../../http/refusals.ts'
import { inBinaryUnits } from '../../http/wording.ts'
import { latestOperation, type OperationRow, startOperation } from '../../jobs/operations.ts'
import type { Services } from '../../services.ts'
import { type Author, record } from '../activity/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { holdTemplate, type TemplateRow } from '../templates/store.ts'
import { installJob } from './jobs/install.ts'
import { type ServerRow, saveServer } from './store.ts'
import { withServer } from './with-server.ts'

export async function beginInstall(
  services: Services,
  author: Author,
  server: ServerRow,
  { uuid, vmid, name, os_family, login_user }: TemplateRow,
  sealedPassword: string,
  start: boolean,
): Promise<void> {
  await saveServer(services.db, server.id, {
    operation_status: 'installing',
    image: json({ name, os_family, login_user }),
  })
  await startOperation(
    services,
    author,
    server,
    installJob,
    { template: { uuid, vmid }, start },
    sealedPassword,
  )
}

/** A template that the server can be installed from, held as `holdTemplate` does. */
export async function fittingTemplate(
  db: Database,
  server: ServerRow,
  uuid: string,
  visibility: { withHidden: boolean },
): Promise<TemplateRow> {
  const template = await holdTemplate(db, server.node_id, uuid, visibility)
  if (!template) throw invalid('template_uuid', 'This template is not available. Choose another.')
  if (server.disk < template.disk) {
    const needed = inBinaryUnits(template.disk, 'ceil')
    throw invalid('template_uuid', `${template.name} needs a larger disk: at least ${needed}.`)
  }
  return template
}

export function retryInstall(
  services: Services,
  actor: Actor,
  serverId: string,
  { template_uuid, account_password }: Parsed<typeof retryInstallation, 'body'>,
): Promise<void> {
  const { db, installation } = services
  return withServer(services, actor, serverId, 'reinstall', async (server) => {
    const failed = await latestOperation(db, server.id)
    if (server.operation_status !== 'install_failed' || !failed || !canRetry(server, failed)) {
      throw conflict('nothing_to_retry', 'This server has no failed installation to retry.')
    }
    const attempt = v.parse(installJob.input, failed.input)

    const template = await fittingTemplate(db, server, template_uuid ?? attempt.template.uuid, {
      // An admin may have chosen a hidden one for the first attempt.
      withHidden: actor.user.root_admin || template_uuid === null,
    })

    const sealedPassword =
      account_password === null ? failed.sealed_secret : installation.vault.seal(account_password)
    if (sealedPassword === null) {
      throw invalid('account_password', 'The first password was not kept. Choose a new one.')
    }
    await beginInstall(services, actor, server, template, sealedPassword, attempt.start)
    const summary = `Retried installing ${template.name} on the server`
    await record(db, actor, { event: 'server.retry_install', summary, server })
  })
}

/** A restore of the panel drops the secret. A VM may have been finished since, and a retry erases it. */
function canRetry(server: ServerRow, { sealed_secret, input }: OperationRow): boolean {
  return sealed_secret !== null || (server.machine !== 'made' && v.is(installJob.input, input))
}
