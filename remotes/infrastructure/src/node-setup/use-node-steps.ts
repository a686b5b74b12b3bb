import {
  listAddressPools,
  listNodeAddresses,
  listTemplateGroups,
  type Node,
} from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'

export interface Step {
  name: 'node' | 'template' | 'pool' | 'addresses' | 'adopt' | 'server'
  /** Null while an earlier step is in the way. */
  to: string | null
  done?: boolean
  optional?: boolean
}

/** The way to a first server, judged by the first of the nodes. Null while that is being read. */
export function useNodeSteps(nodes: Pick<Node, 'id'>[]): Step[] | null {
  const node = nodes[0]?.id ?? ''
  const enabled = node !== ''
  const groups = useApiQuery(listTemplateGroups, { params: { node } }, { enabled })
  const free = useApiQuery(
    listNodeAddresses,
    { params: { node }, query: { 'filter[state]': 'free', per_page: 1 } },
    { enabled },
  )
  const pools = useApiQuery(
    listAddressPools,
    { query: { 'filter[node_id]': node, per_page: 1 } },
    { enabled },
  )
  if (groups.isLoading || free.isLoading || pools.isLoading) return null
  const pool = pools.data?.data[0]
  const hasTemplate = !!groups.data?.data.some(({ templates }) => templates.data.length > 0)
  const hasAddress = !!free.data?.data.length
  const onNode = (path: string): string | null => (enabled ? path : null)
  const ids = nodes.map(({ id }) => id).join()
  return [
    { name: 'node', to: '/admin/nodes/new', done: enabled },
    { name: 'template', to: onNode(`/admin/nodes/${node}/templates`), done: hasTemplate },
    pool
      ? { name: 'addresses', to: `/admin/ipam/${pool.id}/addresses/new`, done: hasAddress }
      : { name: 'pool', to: onNode(`/admin/ipam/new?nodes=${ids}`) },
    { name: 'adopt', to: onNode(`/admin/nodes/${node}/servers/adopt`), optional: true },
    { name: 'server', to: hasTemplate && hasAddress ? `/admin/servers/new?node=${node}` : null },
  ]
}
