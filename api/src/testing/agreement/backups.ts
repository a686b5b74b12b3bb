import type { NodeView, Records, ServerRecord } from './records.ts'

type Backup = ServerRecord['backups'][number]

const isKept = ({ state, deleted_at }: Backup): boolean =>
  state === 'succeeded' && deleted_at === null

export function aboutBackups(
  { installation }: Records,
  server: ServerRecord,
  nodes: ReadonlyMap<number, NodeView>,
): string[] {
  return server.backups.flatMap((backup) => {
    if (backup.state === 'running') return `has a backup that is still running`
    const node = nodes.get(backup.node_id)
    if (!node || !isKept(backup)) return []
    const copies = archivesOn(node, installation).filter(({ of }) => of === backup.uuid).length
    return copies === 1 ? [] : `has ${copies} archives of its backup ${backup.uuid}`
  })
}

export function strayArchives({ installation, servers }: Records, node: NodeView): string[] {
  const kept = servers.flatMap(({ backups }) => backups.filter(isKept).map(({ uuid }) => uuid))
  return archivesOn(node, installation)
    .filter(({ of }) => !kept.includes(of))
    .map(({ volid }) => `The archive ${volid} is leaked: no backup has it.`)
}

/** The installation's, each with its backup's UUID. */
function archivesOn(node: NodeView, installation: string): { volid: string; of: string }[] {
  return node.archives().flatMap(({ volid, notes, node: keeper = node.nodeName }) => {
    const [, whose, of = ''] = /installation=(\S+) .*backup=([\w-]+)/.exec(notes) ?? []
    return whose === installation && keeper === node.nodeName ? { volid, of } : []
  })
}
