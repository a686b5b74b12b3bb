/**
 * Random requests on the owner's routes and the admin's, between single turns of the worker, some of which meet
 * a node that refuses. No table of transitions is repeated here, only what must hold throughout.
 */
import { GIB } from '@berth/contracts'
import { seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { disagreements } from '../../testing/agreement/index.ts'
import { openStage, type Stage } from '../../testing/steps/stage.ts'

const JOBS_BEHIND = {
  installing: ['install', 'reinstall'],
  restoring_backup: ['restore'],
  restoring_snapshot: ['rollback'],
  deleting: ['delete'],
}
const statusOf = (kind: string) =>
  Object.keys(JOBS_BEHIND).find((status) => JOBS_BEHIND[status].includes(kind))

let stage: Stage
let ids: { server: string; backup: string; snapshot: string }
let diskBeforeJob: ReturnType<typeof diskOf>

beforeAll(async () => {
  stage = await openStage()
  const [{ uuid: server }] = await stage.admin.get(
    `/api/admin/servers?filter[user_id]=${stage.scene.owner}`,
  )
  const newest = async (list: string) =>
    (await stage.admin.get(`/api/client/servers/${server}/${list}`))[0].uuid
  ids = { server, backup: await newest('backups'), snapshot: await newest('snapshots') }
})
afterAll(() => stage.close())

const own = (method: string, path: string, body = {}) =>
  stage.admin.send(method, `/api/client/servers/${ids.server}/${path}`, body)
const admins = (method: string, path: string, body?: object) =>
  stage.admin.send(method, `/api/admin/servers/${ids.server}${path}`, body)
const onOperation =
  (action: string) =>
  ({ latest }) =>
    stage.admin.send('POST', `/api/admin/operations/${latest.id}/${action}`)
const installation = () => ({
  template_uuid: stage.scene.template,
  account_password: stage.scene.password,
  start_on_completion: true,
})

const OWNERS = {
  start: () => own('PATCH', 'state', { state: 'start' }),
  kill: () => own('PATCH', 'state', { state: 'kill' }),
  reinstall: () => own('POST', 'settings/reinstall', installation()),
  backUp: () => own('POST', 'backups', { name: 'new' }),
  restore: () => own('POST', `backups/${ids.backup}/restore`, { start_on_completion: true }),
  rollBack: () => own('POST', `snapshots/${ids.snapshot}/rollback`),
}
const REQUESTS = {
  ...OWNERS,
  suspend: () => admins('POST', '/settings/suspend'),
  unsuspend: () => admins('POST', '/settings/unsuspend'),
  repair: () => admins('PATCH', '', { status: null }),
  resize: () => admins('PATCH', '/settings/build', { memory: 3 * GIB }),
  delete: () => admins('DELETE', ''),
  cancel: onOperation('cancel'),
  retry: onOperation('retry'),
}
/** The others wait for a sync to end, which only this test can bring about. */
const NEVER_WAIT = ['kill', 'suspend', 'unsuspend', 'repair', 'resize', 'delete', 'cancel']

const step = fc.noBias(
  fc.record({
    request: fc.constantFrom(
      ...Object.keys(REQUESTS),
      'reinstall',
      'restore',
      'rollBack',
      'unsuspend',
      'retry',
    ),
    turns: fc.constantFrom(0, 0, 1, 2, 4, 12),
    /** The node refuses the writes of the turn with this number. */
    refusedTurn: fc.option(fc.nat(3), { freq: 2 }),
  }),
)

async function observe() {
  const { query } = stage.db
  const server = await query
    .selectFrom('servers')
    .selectAll()
    .where('uuid', '=', ids.server)
    .executeTakeFirst()
  if (!server) return null
  const operations = await query
    .selectFrom('operations')
    .selectAll()
    .where('server_id', '=', server.id)
    .orderBy('id', 'desc')
    .execute()
  const latest = operations.find(({ kind }) => kind !== 'sync')
  return { server, operations, latest, running: operations.find(({ finished_at }) => !finished_at) }
}

function diskOf({ server }) {
  return stage.node.machine(server.vmid)?.files
}

function expectConsistent({ server, running }, isSuspended: boolean) {
  const status = server.operation_status
  expect(server.suspended_at !== null, 'whether it is suspended').toBe(isSuspended)
  expect(server.status).toBe(status ?? (isSuspended ? 'suspended' : null))
  if (status in JOBS_BEHIND) expect(JOBS_BEHIND[status], 'its job runs').toContain(running?.kind)
  else if (status !== null) expect(server.status_reason, `why ${status}`).not.toBeNull()
  // An admin may clear `deleting`. Nothing may open a server whose disk is being replaced.
  const due = running?.kind === 'delete' ? undefined : statusOf(running?.kind)
  if (due) expect(status).toBe(due)
}

/** Gives the server afterwards, or null once it is gone. */
async function playTurn(before, isSuspended: boolean, isRefused = false) {
  const { node, worker } = stage
  const mend = isRefused && node.faults.refuse(/^(POST|PUT|DELETE)/, { message: 'no', times: 99 })
  const sentBefore = node.requests.length
  await worker.turn().finally(() => mend && mend())
  const starts = node.requests.slice(sentBefore).filter(({ path }) => path.endsWith('/start'))
  if (isSuspended) expect(starts, 'starts of a suspended server').toEqual([])

  const after = await observe()
  if (!after) {
    expect(before.running.kind).toBe('delete')
    return null
  }
  expectConsistent(after, isSuspended)
  const ended =
    before.running &&
    after.operations.find(({ id, finished_at }) => id === before.running.id && finished_at)
  if (!ended || !statusOf(ended.kind)) expect(after.server.status).toBe(before.server.status)
  else if (ended.state === 'succeeded') expect(after.server.operation_status).toBeNull()
  // A job that failed may leave the server without a status only if it left the disk alone.
  else if (after.server.operation_status === null) expect(diskOf(after)).toEqual(diskBeforeJob)
  return after
}

async function play(steps, seen: Set<string>) {
  let isSuspended = false
  let now = await observe()
  for (const { request, turns, refusedTurn } of steps) {
    while (now.running?.kind === 'sync' && !NEVER_WAIT.includes(request))
      now = await playTurn(now, isSuspended)
    const before = now
    if (!statusOf(before.running?.kind)) diskBeforeJob = diskOf(before)
    const { status, body } = await REQUESTS[request](before)
    now = await observe()
    expect([200, 204, 404, 409, 429], `${request}: ${body.message}`).toContain(status)
    if (isSuspended && request in OWNERS) expect(body.code).toBe('suspended')
    if (status >= 400) expect(now, `after a refused ${request}`).toEqual(before)
    else if (request === 'suspend' || request === 'unsuspend') isSuspended = request === 'suspend'
    // A repair that clears a status leaves the suspension for a second one.
    else if (request === 'repair' && now.server.operation_status === before.server.operation_status)
      isSuspended = false
    expectConsistent(now, isSuspended)
    seen.add(now.server.status)

    for (
      let turn = 0;
      turn < turns && (now.running || now.server.stale_aspects.length > 0);
      turn++
    ) {
      now = await playTurn(now, isSuspended, turn === refusedTurn)
      if (!now) return
      seen.add(now.server.status)
    }
  }
}

test('a status is always true, a suspension always holds, and there is always a way out', async () => {
  const { db, nodes, worker } = stage
  await stage.reset()
  await OWNERS.kill()
  await worker.work()
  const rewind = await stage.checkpoint()
  const seen = new Set<string>()

  const property = fc.asyncProperty(fc.array(step, { minLength: 8 }), async (steps) => {
    await rewind()
    await play(steps, seen)
    await worker.work()
    expect(await disagreements(db, nodes)).toEqual([])
    await REQUESTS.delete()
    await worker.work()
    expect(await observe()).toBeNull()
    expect([...(await disagreements(db, nodes)), ...stage.trespasses]).toEqual([])
  })
  await fc.assert(property, seeded(8))
  expect(seen.size, `it met only ${[...seen].join(', ')}`).toBeGreaterThan(5)
})

test('a deletion that is cancelled while an archive is being removed no longer offers it', async () => {
  const { db, node, nodes, worker } = stage
  await stage.reset()
  const removal = node.faults.holdNextTask('imgdel')
  await REQUESTS.delete()
  while ((await observe()).running.detail === null) await worker.turn()
  await REQUESTS.cancel(await observe())
  removal.release()
  await worker.work()
  expect((await observe()).server.status).toBe('deletion_failed')
  await REQUESTS.repair()
  expect(await stage.admin.get(`/api/client/servers/${ids.server}/backups`)).toEqual([])
  expect(await disagreements(db, nodes)).toEqual([])
})
