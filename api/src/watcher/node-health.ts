import type { Updateable } from 'kysely'
import { type Database, fromNow, NOW } from '../database/database.ts'
import type { Tables } from '../database/tables/index.ts'
import { DriverError, type Driver, type Survey } from '../drivers/driver.ts'
import { record } from '../features/activity/store.ts'
import { announce, serverChange } from '../features/events/changes.ts'
import { lockNode, type NodeRow } from '../features/nodes/store.ts'
import { emitNodeEvent } from '../features/webhooks/events.ts'

type Health = Updateable<Tables['node_health']> & { online: boolean }

/** Surveys the cluster through the node, and records that it answered. */
export async function surveyThrough(db: Database, driver: Driver, node: NodeRow): Promise<Survey> {
  const { version, simulated } = await driver.identify()
  const survey = await driver.survey()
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

/** Tells webhooks of an outage that has lasted so long, once. A shorter one is a blip. */
export function reportOutage(db: Database, node: NodeRow, lastedMs: number): Promise<void> {
  return db.transaction(async () => {
    await lockNode(db, node.id)
    const outage = await db.query
      .updateTable('node_health')
      .set({ outage_reported: true })
      .where('node_id', '=', node.id)
      .where('outage_reported', '=', false)
      .where('down_since', '<=', fromNow(-lastedMs))
      .returning(['down_since', 'problem'])
      .$narrowType<{ down_since: Date; problem: string }>()
      .executeTakeFirst()
    if (!outage) return
    const details = { down_since: outage.down_since.toISOString(), reason: outage.problem }
    await emitNodeEvent(db, 'node.down', node, details)
  })
}

function saveHealth(db: Database, node: NodeRow, health: Health): Promise<void> {
  return db.transaction(async () => {
    if (!(await lockNode(db, node.id))) return
    const before = await db.query
      .selectFrom('node_health')
      .select(['online', 'problem', 'version', 'down_since', 'outage_reported'])
      .where('node_id', '=', node.id)
      .executeTakeFirst()
    if (!health.online && before?.problem === health.problem) return

    const values = health.online
      ? { ...health, last_seen_at: NOW, down_since: null, outage_reported: false }
      : { ...health, down_since: before?.down_since ?? NOW }
    await db.query
      .insertInto('node_health')
      .values({ node_id: node.id, ...values })
      .onConflict((conflict) => conflict.column('node_id').doUpdateSet(values))
      .execute()
    // The watcher announces new figures itself, for all its nodes at once.
    const hasNews = !before?.online || before.version !== health.version
    if (hasNews) await announce(db, { resource: 'node' })
    if ((before?.online ?? true) !== health.online) await reportChange(db, node, health.online)
    if (health.online && before?.outage_reported && before.down_since) {
      await emitNodeEvent(db, 'node.up', node, { down_since: before.down_since.toISOString() })
    }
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
