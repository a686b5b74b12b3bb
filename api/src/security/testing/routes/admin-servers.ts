import { json, NOW } from '../../../database/database.ts'
import { admin, adminAndBilling } from '../entry.ts'
import { SIZES } from '../world.ts'

const SERVER = '/api/admin/servers/:server'
const OPERATION = '/api/admin/operations/:operation'
const PLAN = { body: { name: 'New', limits: SIZES } }
const INCLUDING = { query: { include: 'user,node' } }

async function aRunningOperation({ callers, owner }) {
  const { client } = callers.admin
  await client.ok('PATCH', `/api/client/servers/${owner.server.uuid}/state`, { state: 'restart' })
  const { operation } = await client.get(`/api/admin/servers/${owner.server.uuid}`)
  return { params: { operation: operation.id } }
}

async function aFailedOperation(scene) {
  const { params } = await aRunningOperation(scene)
  await scene.db.query
    .updateTable('operations')
    .set({ state: 'failed', failure: 'It failed.', finished_at: NOW })
    .where('id', '=', params.operation)
    .execute()
  return { params }
}

async function anUnmanagedMachine({ simulated, site }) {
  const vmid = Math.max(...simulated.machines().map((machine) => machine.vmid)) + 1
  simulated.plant(vmid, 'dhcp')
  return { body: { machines: [{ vmid, user_id: site.owner.id }] } }
}

async function theReview({ callers, adopted }) {
  const { digest } = await callers.admin.client.get(`/api/admin/servers/${adopted.id}/adoption`)
  return { body: { digest } }
}

function aFinding(kind: string, difference: object) {
  return async ({ db, owner: { server } }) => {
    const slot = { node_id: server.node_id, vmid: server.vmid }
    const details = json({ moved_to: null, machine: null, settings: [difference] })
    await db.query
      .insertInto('inspections')
      .values(slot)
      .onConflict((existing) => existing.doNothing())
      .execute()
    const { id } = await db.query
      .insertInto('findings')
      .values({ ...slot, kind, details, server_id: server.internal_id })
      .returning('id')
      .executeTakeFirstOrThrow()
    return { params: { finding: id } }
  }
}

const MORE_CORES = { given: aFinding('settings', { name: 'cpu', found: 8, wanted: 2 }) }
const MORE_DISK = { given: aFinding('disk', { name: 'disk', found: 2 ** 36, wanted: SIZES.disk }) }

const adopted = (scene) => ({ params: { server: scene.adopted.id } })

export const ADMIN_SERVER_ROUTES = {
  'GET /api/admin/plans': adminAndBilling(),
  'POST /api/admin/plans': adminAndBilling(PLAN),
  'GET /api/admin/plans/:plan': adminAndBilling(),
  'PUT /api/admin/plans/:plan': adminAndBilling(PLAN),
  'DELETE /api/admin/plans/:plan': adminAndBilling(),

  'GET /api/admin/servers': adminAndBilling(INCLUDING),
  'POST /api/admin/servers': adminAndBilling(({ site, serverPassword }) => ({
    body: site.order({ account_password: serverPassword }),
  })),
  'POST /api/admin/servers/bulk-actions': admin(({ owner }) => ({
    body: { action: 'suspend', servers: [owner.server.uuid] },
  })),
  [`GET ${SERVER}`]: adminAndBilling(INCLUDING),
  [`PATCH ${SERVER}`]: adminAndBilling(({ stranger }) => ({ body: { user_id: stranger.id } })),
  [`DELETE ${SERVER}`]: adminAndBilling(),
  [`PATCH ${SERVER}/settings/build`]: adminAndBilling({ body: { cpu: 4 } }),
  [`POST ${SERVER}/settings/suspend`]: adminAndBilling(),
  [`POST ${SERVER}/settings/unsuspend`]: adminAndBilling(({ suspended }) => ({
    params: suspended.ids,
  })),
  [`GET ${SERVER}/move`]: adminAndBilling(),
  [`POST ${SERVER}/move`]: adminAndBilling(({ spare, emptyIds }) => ({
    params: { server: spare.uuid },
    body: { node_id: emptyIds.node },
  })),

  'GET /api/admin/nodes/:node/unmanaged-vms': admin(),
  'POST /api/admin/nodes/:node/unmanaged-vms/import': admin(
    {},
    { given: anUnmanagedMachine, forReal: true },
  ),
  [`GET ${SERVER}/adoption`]: admin(adopted),
  [`POST ${SERVER}/adoption`]: admin(adopted, { forReal: true }),
  [`POST ${SERVER}/adoption/accept`]: admin(adopted, { given: theReview }),

  'GET /api/admin/drift': admin({}, MORE_CORES),
  'POST /api/admin/drift/:finding/check': admin({}, MORE_CORES),
  'POST /api/admin/drift/:finding/correct': admin({}, MORE_CORES),
  'POST /api/admin/drift/:finding/dismiss': admin({}, MORE_CORES),
  'POST /api/admin/drift/:finding/keep-disk': admin({}, MORE_DISK),

  'GET /api/admin/operations': admin({ query: { 'filter[state]': 'all' } }),
  [`GET ${OPERATION}`]: admin(),
  [`GET ${OPERATION}/tasks/:task/log`]: admin(),
  [`POST ${OPERATION}/cancel`]: admin({}, { given: aRunningOperation }),
  [`POST ${OPERATION}/retry`]: admin({}, { given: aFailedOperation }),
}
