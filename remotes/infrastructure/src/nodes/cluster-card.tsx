import { listNodes, type Node } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { Card, Inline, Muted, Properties, QueryBoundary, TextLink } from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { Plus } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { HealthBadge } from './health-badge.tsx'

/** Every member of the node's cluster, added or not. */
export function ClusterCard({ node }: { node: Node }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const query = useApiQuery(listNodes, {
    query: { 'filter[cluster_id]': node.cluster_id, per_page: 100 },
  })
  const names = node.cluster_members ?? []
  const hasMore = query.data !== undefined && query.data.data.length < names.length

  function describe(member: Node | undefined): ReactNode {
    if (!member) return <Muted>{t('nodes.members.notAdded')}</Muted>
    return (
      <Inline gap={12}>
        <HealthBadge node={member} />
        {member.id === node.id ? (
          <Muted>{t('nodes.members.thisNode')}</Muted>
        ) : (
          <TextLink to={`/admin/nodes/${member.id}`}>{member.name}</TextLink>
        )}
      </Inline>
    )
  }

  return (
    <Card
      title={t('nodes.members.title', { name: node.cluster_name })}
      description={t('nodes.members.description')}
      actions={
        hasMore && (
          <ButtonLink to={`/admin/nodes/new?from=${node.id}`} icon={Plus}>
            {t('nodes.members.add')}
          </ButtonLink>
        )
      }
    >
      <QueryBoundary query={query}>
        {({ data }) => (
          <Properties
            items={names.map((name) => ({
              label: name,
              value: describe(data.find(({ cluster }) => cluster === name)),
            }))}
          />
        )}
      </QueryBoundary>
    </Card>
  )
}
