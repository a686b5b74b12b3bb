import type { Updateable } from 'kysely'
import { type Database, NOW } from '../database/database.ts'
import type { Tables } from '../database/tables.ts'
import { DriverError, type Driver, type Survey } from '../drivers/driver.ts'
import { record } from '../features/activity/store.ts'
import { announce, serverChange } from '../features/events/changes.ts'
import { lockNode, type NodeRow } from '../features/nodes/store.ts'

type Health = Updateable<Tables['node_health']> & { online: boolean }

/** Surveys the cluster through the node, and records that it answered. */
export async function surveyThrough(db: Database, driver: Driver, node: NodeRow): Promise<Survey> {
  const [{ version, simulated }, survey] = await Promise.all([driver.identify(), driver.survey()])
  const host = survey.hosts.find(({ name }) => name === node.name_in_cluster)
  if (!host?.online) {
    const finding = host ? 'reports as offline the node' : 'has no node'
    throw new DriverError('unreachable', `The cluster ${finding} named ${node.name_in_cluster}.`)
  }
  if (simulated !== node.simulated) {
    await db.query.updateTable('nodes').set({ simulated }).where('id', '=', node.id).execute()
  }
  await saveHealth(db, node, {
    online: true,
    problem: null,
    version,
    cores: host.cores,
    cpu_used: host.cpuUsed,
    memory_used: Math.round(host.memoryUsed),
  })
  return survey
}

export function markOffline(db: Database, node: NodeRow, problem: string): Promise<void> {
  return saveHealth(db, node, { online: false, problem, cpu_used: null, memory_used: null })
}

function saveHealth(db: Database, node: NodeRow, health: Health): Promise<void> {
  return db.transaction(async () => {
    if (!(await lockNode(db, node.id))) return
    const before = await db.query
      .selectFrom('node_health')
      .select(['online', 'problem'])
      .where('node_id', '=', node.id)
      .executeTakeFirst()
    if (!health.online && before?.problem === health.problem) return

    const values = { ...health, ...(health.online && { last_seen_at: NOW }) }
    await db.query
      .insertInto('node_health')
      .values({ node_id: node.id, ...values })
      .onConflict((conflict) => conflict.column('node_id').doUpdateSet(values))
      .execute()
    await announce(db, { resource: 'node' })
    if ((before?.online ?? true) !== health.online) await reportChange(db, node, health.online)
  })
}

async function reportChange(db: Database, node: NodeRow, online: boolean): Promise<void> {
  await record(db, null, {
    event: online ? 'node.online' : 'node.offline',
    summary: `The node ${node.name} ${online ? 'is reachable again' : 'cannot be reached'}`,
    failed: !online,
  })
  const servers = await db.query
    .selectFrom('servers')
    .select(['uuid', 'user_id'])
    .where('node_id', '=', node.id)
    .execute()
  await announce(db, ...servers.map((server) => serverChange(server)))
}
