import type { Database } from '../../database/database.ts'
import { conflict, found } from '../../http/refusals.ts'
import { listed } from '../../http/wording.ts'
import { type Author, record } from '../activity/store.ts'
import { forgetDiscardedBackups } from '../backups/store.ts'
import { lockClusters, removeIfEmpty } from './clusters.ts'
import { lockNode } from './store.ts'

export function removeNode(db: Database, author: Author, id: number): Promise<void> {
  return db.transaction(async () => {
    await lockClusters(db)
    const node = found(await lockNode(db, id), 'node')
    const servers = await db.query
      .selectFrom('servers')
      .select(['name', 'moving_to'])
      .where((is) => is('node_id', '=', id).or('moving_to', '=', id))
      .orderBy('name')
      .execute()
    const arriving = servers.filter(({ moving_to }) => moving_to === id)
    if (arriving.length > 0) {
      throw conflict(
        'in_use',
        `${node.name} is receiving ${listed(arriving)}. Wait for that to end.`,
      )
    }
    if (servers.length > 0) {
      throw conflict('in_use', `${node.name} still runs ${listed(servers)}. Delete those first.`)
    }
    await forgetDiscardedBackups(db, id)
    await db.query.deleteFrom('nodes').where('id', '=', id).execute()
    await removeIfEmpty(db, node.cluster_id)
    const summary = `Removed the node ${node.name}`
    await record(db, author, { event: 'node.delete', summary, changed: ['node', 'address-pool'] })
  })
}
