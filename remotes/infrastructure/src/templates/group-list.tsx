import { type Node, reorderTemplateGroups, type TemplateGroup } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { Stack } from '@berth/ui'
import type { ReactNode } from 'react'
import { GroupSection } from './group-section.tsx'
import { Sortable, SortableList } from './sortable.tsx'
import { useOrdering } from './use-ordering.ts'

interface Props {
  node: Node
  groups: TemplateGroup[]
  reload: () => Promise<unknown>
}

export function GroupList({ node, groups, reload }: Props): ReactNode {
  const reorder = useApiMutation(reorderTemplateGroups)
  const ordering = useOrdering(groups, {
    save: (order) => reorder.mutateAsync({ params: { node: node.id }, body: { order } }),
    reload,
  })
  return (
    <SortableList ordering={ordering}>
      <Stack gap={28}>
        {ordering.items.map((group) => (
          <Sortable key={group.id} row={group} as="div">
            <GroupSection node={node} group={group} ordering={ordering} reload={reload} />
          </Sortable>
        ))}
      </Stack>
    </SortableList>
  )
}
