import type { Node, TemplateGroup } from '@berth/contracts'
import { Card, Inline, Muted, Stack } from '@berth/ui'
import { ButtonLink, Menu } from '@berth/ui/core'
import { css } from 'goober'
import { Pencil, Plus, Trash2 } from 'lucide'
import { type ReactNode, useId } from 'react'
import { useTranslation } from 'react-i18next'
import { HiddenBadge } from './hidden-badge.tsx'
import { Handle } from './sortable.tsx'
import { TemplateTable } from './template-table.tsx'
import { useDeletions } from './use-deletions.ts'
import type { Ordering } from './use-ordering.ts'

const heading = css`
  display: flex;
  align-items: center;
  gap: 8px;
  padding: 0 9px;
  & > div { flex: 1; min-width: 0; overflow-wrap: anywhere; }
`

interface Props {
  node: Node
  group: TemplateGroup
  /** Of the node's groups. */
  ordering: Ordering<TemplateGroup>
  reload: () => Promise<unknown>
}

export function GroupSection({ node, group, ordering, reload }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const titleId = useId()
  const { removeGroup } = useDeletions(node, group)
  return (
    <section aria-labelledby={titleId}>
      <Stack gap={10}>
        <header className={heading}>
          <Handle
            name={t('groups.named', { name: group.name })}
            onStep={(by) => ordering.step(group.id, by)}
          />
          <Inline>
            <h2 id={titleId}>{group.name}</h2>
            {group.hidden && <HiddenBadge />}
          </Inline>
          <ButtonLink to={`${group.id}/new`} size="small" icon={Plus}>
            {t('templates.add')}
          </ButtonLink>
          <Menu
            label={t('groups.actions', { name: group.name })}
            items={[
              { label: t('groups.edit'), icon: Pencil, to: `${group.id}` },
              ...ordering.menu(group.id),
              'separator',
              { label: t('groups.delete.verb'), icon: Trash2, danger: true, onSelect: removeGroup },
            ]}
          />
        </header>
        {group.templates.data.length === 0 ? (
          <Card>
            <Muted>{t('templates.empty')}</Muted>
          </Card>
        ) : (
          <TemplateTable node={node} group={group} reload={reload} />
        )}
      </Stack>
    </section>
  )
}
