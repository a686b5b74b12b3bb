import { listNodeAddresses, listTemplateGroups, type Node } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'

export interface Step {
  name: 'node' | 'template' | 'addresses' | 'adopt' | 'server'
  /** Null while there is no node to take it on. */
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
  if (groups.isLoading || free.isLoading) return null
  return [
    { name: 'node', to: '/admin/nodes/new', done: enabled },
    {
      name: 'template',
      to: `/admin/nodes/${node}/templates`,
      done: groups.data?.data.some(({ templates }) => templates.data.length > 0),
    },
    {
      name: 'addresses',
      to: `/admin/ipam/new?nodes=${nodes.map(({ id }) => id).join()}`,
      done: !!free.data?.data.length,
    },
    { name: 'adopt', to: enabled ? `/admin/nodes/${node}/servers/adopt` : null, optional: true },
    { name: 'server', to: `/admin/servers/new?node=${node}` },
  ]
}
