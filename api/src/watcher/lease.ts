import { type Database, NOW } from '../database/database.ts'

/** A process that was frozen may have lost it since its round began. */
export async function holdsLease(db: Database, holder: string, nodeId: number): Promise<boolean> {
  const lease = await db.query
    .selectFrom('cluster_watchers')
    .innerJoin('nodes', 'nodes.cluster_id', 'cluster_watchers.cluster_id')
    .select('holder')
    .where('nodes.id', '=', nodeId)
    .where('expires_at', '>', NOW)
    .executeTakeFirst()
  return lease?.holder === holder
}
