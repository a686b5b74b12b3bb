import { publicKey } from '../../../features/server-settings/testing/keys.ts'
import { serverConsole, user, operateServer, viewServer } from '../entry.ts'

const SERVER = '/api/client/servers/:server'
const SETTINGS = `${SERVER}/settings`
const SCHEDULE = { frequency: 'daily', time: '03:00', time_zone: 'UTC', keep: 1 }
const EDIT = { forReal: true } as const

const pathOf = ({ server }) => `/api/client/servers/${server.uuid}`
const publicIso = (scene) => ({ params: { iso: scene.publicIso.uuid } })

async function aStoppedMachine({ simulated, owner, afterwards }) {
  simulated.editMachine(owner.server.vmid, { status: 'stopped' })
  afterwards(() => simulated.editMachine(owner.server.vmid, { status: 'running' }))
}

async function aFailedInstall({ db, panel, owner, serverPassword }) {
  const { internal_id: id, operation } = owner.server
  const sealed_secret = panel.services.installation.vault.seal(serverPassword)
  await db.query
    .deleteFrom('operations')
    .where('server_id', '=', id)
    .where('id', '>', operation.id)
    .execute()
  await db.query
    .updateTable('operations')
    .set({ sealed_secret })
    .where('id', '=', operation.id)
    .execute()
  await db.query
    .updateTable('servers')
    .set({ operation_status: 'install_failed' })
    .where('id', '=', id)
    .execute()
}

async function aSchedule({ owner, callers }) {
  await callers.owner.client.ok('PUT', `${pathOf(owner)}/backups/schedule`, SCHEDULE)
}

async function anEmptyDrive({ owner, publicIso: { uuid } }) {
  await owner.client.ok('POST', `${pathOf(owner)}/settings/hardware/isos/${uuid}/unmount`)
}

async function aSpareKey({ owner }) {
  const path = `${pathOf(owner)}/settings/ssh-keys`
  await owner.client.ok('POST', path, { ssh_keys: publicKey('spare') })
  const keys = await owner.client.get(path)
  return { params: { fingerprint: keys.at(-1).fingerprint } }
}

export const SERVER_ROUTES = {
  'GET /api/client/dashboard': user(),
  'GET /api/client/dashboard/state': user(),
  'GET /api/client/servers': user({ query: { type: 'all' } }),
  [`GET ${SERVER}`]: viewServer(),
  [`GET ${SERVER}/state`]: operateServer(),
  [`PATCH ${SERVER}/state`]: operateServer({ body: { state: 'kill' } }),
  [`GET ${SERVER}/history`]: operateServer(),
  [`POST ${SERVER}/create-console-session`]: serverConsole({ body: { type: 'xtermjs' } }),
  [`POST ${SERVER}/retry-installation`]: operateServer(
    ({ serverPassword }) => ({ body: { account_password: serverPassword } }),
    { given: aFailedInstall },
  ),

  [`GET ${SERVER}/backups`]: operateServer(),
  [`GET ${SERVER}/backups/summary`]: operateServer(),
  [`POST ${SERVER}/backups`]: operateServer({ body: { name: 'New' } }),
  [`PATCH ${SERVER}/backups/:backup`]: operateServer({ body: { is_locked: true } }),
  [`DELETE ${SERVER}/backups/:backup`]: operateServer(),
  [`POST ${SERVER}/backups/:backup/restore`]: operateServer({}, { given: aStoppedMachine }),
  [`PUT ${SERVER}/backups/schedule`]: operateServer({ body: SCHEDULE }),
  [`DELETE ${SERVER}/backups/schedule`]: operateServer({}, { given: aSchedule }),

  [`GET ${SERVER}/snapshots`]: operateServer(),
  [`POST ${SERVER}/snapshots`]: operateServer({ body: { name: 'New' } }),
  [`POST ${SERVER}/snapshots/:snapshot/rollback`]: operateServer(),
  [`DELETE ${SERVER}/snapshots/:snapshot`]: operateServer(),

  [`GET ${SERVER}/firewall`]: operateServer(),
  [`GET ${SERVER}/firewall/enforcement`]: operateServer(),
  [`PUT ${SERVER}/firewall`]: operateServer(
    { body: { version: 0, inbound_policy: 'drop', outbound_policy: 'accept', rules: [] } },
    EDIT,
  ),

  [`POST ${SETTINGS}/rename`]: operateServer({ body: { name: 'New' } }),
  [`GET ${SETTINGS}/template-groups`]: operateServer(),
  [`POST ${SETTINGS}/reinstall`]: operateServer(({ ids, serverPassword }) => ({
    body: { template_uuid: ids.template, account_password: serverPassword },
  })),
  [`PUT ${SETTINGS}/network`]: operateServer({ body: { nameservers: ['192.0.2.53'] } }, EDIT),
  [`PUT ${SETTINGS}/password`]: operateServer(
    ({ serverPassword }) => ({ body: { password: serverPassword } }),
    EDIT,
  ),
  [`GET ${SETTINGS}/ssh-keys`]: operateServer(),
  [`POST ${SETTINGS}/ssh-keys`]: operateServer({ body: { ssh_keys: publicKey('new') } }, EDIT),
  [`DELETE ${SETTINGS}/ssh-keys/:fingerprint`]: operateServer({}, { ...EDIT, given: aSpareKey }),
  [`GET ${SETTINGS}/hardware/boot-order`]: operateServer(),
  [`PUT ${SETTINGS}/hardware/boot-order`]: operateServer(
    { body: { order: ['scsi0', 'net0'] } },
    EDIT,
  ),
  [`GET ${SETTINGS}/hardware/isos`]: operateServer(),
  [`POST ${SETTINGS}/hardware/isos/:iso/mount`]: operateServer(publicIso, {
    ...EDIT,
    given: anEmptyDrive,
  }),
  [`POST ${SETTINGS}/hardware/isos/:iso/unmount`]: operateServer(publicIso, EDIT),
}
