import { setTimeout as sleep } from 'node:timers/promises'
import { GIB, urlFor } from '@berth/contracts'
import { sql } from 'kysely'
import { DAY } from '../../durations.ts'
import { nodeRow } from '../../features/nodes/store.ts'
import type { Call, Scene } from './examples.ts'
import { SERVER_JOBS } from '../../features/servers/jobs/index.ts'
import { BACKUP_SERVER } from '../../simulator/inventory.ts'
import { startTestNode } from '../../simulator/testing/index.ts'
import { watchNode } from '../../watcher/round.ts'
import {
  ADMIN,
  addSite,
  addUser,
  makeStorage,
  nodeFields,
  signIn,
  startTestPanel,
} from '../index.ts'
import { checkpointsOf, type Rewind } from './checkpoint.ts'
import { Worker } from './worker.ts'

export type Stage = Awaited<ReturnType<typeof openStage>>

const UNMANAGED_VMID = 201
const STRANGERS_VMID = 202

/** However slow the machine, no deadline comes, and nothing that failed is put off. */
const TIMING = {
  ...Object.fromEntries(Object.keys(SERVER_JOBS).map((kind) => [kind, DAY])),
  undo: DAY,
  nodeOutage: DAY,
  lease: DAY,
  lostRequest: DAY,
  syncRetry: 0,
  sweepRetry: 0,
}

/** A panel that does no work by itself, and a cluster of two whose clock moves only between turns. */
export async function openStage() {
  let now = Date.now()
  const passTime = () => void (now = Math.max(now + 1000, Date.now()))
  const storage = await makeStorage()
  const panel = await startTestPanel(storage, { timing: TIMING, role: 'api' })
  const { db } = panel.services
  const cluster = { peers: ['second'], peerStorage: 'lvmthin' as const }
  const node = await startTestNode({ ...cluster, pace: 0.001, now: () => now })
  const admin = await signIn(panel.url, ADMIN)
  const worker = new Worker(panel.services, node, passTime)
  const saveTables = await checkpointsOf(db)

  const newestOperation = async () =>
    (await sql<{ id: number }>`select max(id) as id from operations`.execute(db.query)).rows[0].id

  /** Returns once the request has replied or is waiting for its operation. */
  async function send(method: string, path: string, body?: unknown) {
    const before = await newestOperation()
    const reply = admin.send(method, path, body)
    while (!(await Promise.race([reply, sleep(50)])) && (await newestOperation()) === before);
    return { reply }
  }

  async function seeThrough(method: string, path: string, body?: unknown) {
    const { reply } = await send(method, path, body)
    await worker.work()
    const { status, body: answer } = await reply
    if (status >= 300) throw new Error(`${method} ${path} is refused: ${JSON.stringify(answer)}`)
    return answer.data
  }

  async function checkpoint(): Promise<Rewind> {
    const [tables, machines] = [await saveTables(), node.checkpoint()]
    return async () => {
      await tables()
      machines()
      passTime()
    }
  }

  const { scene, server, neighbour, iso } = await furnish(panel.services, admin, node, seeThrough)

  const vmids = [neighbour.vmid, STRANGERS_VMID]
  const trespasses: string[] = []
  for (const member of [node, ...node.peers]) {
    member.onRequest(({ method, path, parameters }) => {
      const vmid = Number(/qemu\/(\d+)/.exec(path)?.[1] ?? parameters.vmid)
      if (method !== 'GET' && vmids.includes(vmid))
        trespasses.push(`A bystander got ${method} ${path}.`)
    })
  }

  async function requestFor({ endpoint, body }: Call) {
    const newest = (table: 'backups' | 'snapshots') =>
      sql`(select uuid from ${sql.table(table)} where server_id = ${server.internal_id} order by id desc limit 1)`
    const { rows } = await sql<Record<string, string>>`
      select ${newest('backups')} as backup, ${newest('snapshots')} as snapshot`.execute(db.query)
    const params = { ...rows[0], server: server.uuid, node: scene.node, iso: iso.uuid }
    return [endpoint.method, urlFor(endpoint.path, params), body?.(scene)] as const
  }

  return {
    db,
    node,
    admin,
    worker,
    scene,
    send,
    seeThrough,
    requestFor,
    checkpoint,
    logLines: panel.logLines,
    nodes: new Map([
      [scene.node, node],
      [scene.otherNode, node.peers[0]],
    ]),
    bystanders: { serverId: neighbour.internal_id, vmids },
    trespasses,
    /** The states from which a deletion has been tried, for whichever job. */
    deletedFrom: new Set<string>(),
    reset: await checkpoint(),
    async close() {
      await panel.stop()
      await Promise.all([node.close(), storage.remove()])
    },
  }
}

/** The `Scene`, beside another owner's server and a VM that is not the panel's. */
async function furnish(services, admin, node, seeThrough) {
  const site = await addSite(admin, node)
  const shared = { backup_storage: BACKUP_SERVER.storage }
  await admin.ok('PUT', site.nodePath, { ...site.fields, ...shared })
  const fields = { ...nodeFields(node.peers[0], site.location.id), ...shared }
  const second = await admin.ok('POST', '/api/admin/nodes', fields)
  const node_ids = [site.node.id, second.id]
  await admin.ok('PUT', site.poolPath, { name: site.pool.name, node_ids })
  for (const id of node_ids) {
    const signal = new AbortController().signal
    await watchNode(services, await nodeRow(services.db, id), {
      survey: true,
      signal,
    })
  }
  const ubuntu = { name: 'Ubuntu', vmid: node.templates[2].vmid, login_user: 'ubuntu' }
  const template = await admin.ok('POST', `${site.groupPath}/templates`, ubuntu)
  const disc = { name: 'Installer', file_name: node.isos[0].fileName }
  const iso = await admin.ok('POST', `${site.nodePath}/isos`, disc)

  async function addServer(user_id: number) {
    const server = await seeThrough('POST', '/api/admin/servers', site.order({ user_id }))
    const path = `/api/client/servers/${server.uuid}`
    node.editMachine(server.vmid, { files: { '/data': 'backed up' } })
    await seeThrough('POST', `${path}/backups`, { name: 'old', is_locked: true })
    node.editMachine(server.vmid, { files: { '/data': 'in the snapshot' } })
    await seeThrough('POST', `${path}/snapshots`, { name: 'old' })
    node.editMachine(server.vmid, { files: { '/data': 'of today' } })
    return { ...server, path }
  }
  const neighbour = await addServer((await addUser(admin)).id)
  const server = await addServer(site.owner.id)
  node.plant(UNMANAGED_VMID, 'tidy', { files: { '/data': 'made by hand' } })
  node.plant(STRANGERS_VMID, 'legacy')

  const [{ id: address }] = await admin.get(`${site.poolPath}/addresses?filter[state]=free`)
  const build = { cpu: 4, memory: 2 * GIB, disk: 30 * GIB, address_ids: [address] }
  await seeThrough('PATCH', `/api/admin/servers/${server.uuid}/settings/build`, build)
  await seeThrough('POST', `${server.path}/settings/rename`, { hostname: 'today.example.com' })
  await seeThrough('POST', `${server.path}/settings/hardware/isos/${iso.uuid}/mount`)
  await seeThrough('PUT', `${server.path}/firewall`, {
    version: 0,
    inbound_policy: 'drop',
    outbound_policy: 'accept',
    rules: [{ direction: 'in', action: 'accept', protocol: 'tcp', ports: '22' }],
  })
  await seeThrough('PATCH', `${server.path}/state`, { state: 'restart' })
  // Not metered yet, and lost with the VM's run.
  node.setTraffic(server.vmid, { netin: GIB, netout: GIB })
  // Beyond the rate limit's ten minutes.
  await sql`update backups set created_at = now() - interval '1 day'`.execute(services.db.query)

  const scene: Scene = {
    owner: site.owner.id,
    node: site.node.id,
    otherNode: second.id,
    template: template.uuid,
    unmanagedVmid: UNMANAGED_VMID,
    password: 'Green8~lake',
  }
  return { scene, server, neighbour, iso }
}
