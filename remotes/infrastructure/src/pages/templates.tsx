import { listTemplateGroups } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { EmptyState, Page, QueryBoundary, SimulatedBadge } from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { Layers, Plus } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Outlet } from 'react-router'
import { useNode } from '../nodes/use-node.ts'
import type { TemplatesContext } from '../templates/addressed.ts'
import { GroupList } from '../templates/group-list.tsx'

export default function TemplatesPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const node = useNode()
  const query = useApiQuery(listTemplateGroups, { params: { node: node.id } })
  const create = (
    <ButtonLink to="new" variant="primary" icon={Plus}>
      {t('groups.create')}
    </ButtonLink>
  )
  return (
    <Page
      title={t('templates.title')}
      description={t('templates.description', { name: node.name })}
      badges={node.simulated && <SimulatedBadge />}
      actions={create}
    >
      <QueryBoundary query={query}>
        {({ data: groups }) => (
          <>
            {groups.length > 0 ? (
              <GroupList node={node} groups={groups} reload={query.refetch} />
            ) : (
              <EmptyState
                icon={Layers}
                title={t('groups.empty.title')}
                message={t('groups.empty.message', { context: node.driver })}
                action={create}
              />
            )}
            <Outlet context={{ node, groups } satisfies TemplatesContext} />
          </>
        )}
      </QueryBoundary>
    </Page>
  )
}
