import { listNodes } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { Card, Page, QueryBoundary, Table } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Navigate, useSearchParams } from 'react-router'
import { Steps } from '../node-setup/steps.tsx'
import { useNodeSteps } from '../node-setup/use-node-steps.ts'
import { useNodeColumns } from '../nodes/columns.tsx'

export default function AfterSetupPage(): ReactNode {
  const [search] = useSearchParams()
  const ids = search.get('nodes')
  return ids ? <NextSteps ids={ids} /> : <Navigate to="/admin/nodes" replace />
}

function NextSteps({ ids }: { ids: string }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const query = useApiQuery(listNodes, { query: { 'filter[id]': ids, per_page: 100 } })
  const steps = useNodeSteps(query.data?.data ?? [])
  const columns = useNodeColumns()
  return (
    <Page title={t('nodeSetup.next.title')} description={t('nodeSetup.next.description')}>
      <QueryBoundary query={query}>
        {({ data: nodes }) =>
          nodes.length === 0 ? (
            <Navigate to="/admin/nodes" replace />
          ) : (
            <>
              <Card title={t('nodeSetup.next.steps')}>
                <Steps steps={steps} />
              </Card>
              <Table
                label={t('nodes.title')}
                rows={nodes}
                rowKey={(node) => node.id}
                rowName={(node) => node.name}
                columns={[columns.name, columns.status, columns.fqdn, columns.memory, columns.disk]}
                rowMenu={({ id }) => [
                  { label: t('firstSteps.adopt.action'), to: `/admin/nodes/${id}/servers/adopt` },
                  { label: t('templates.title'), to: `/admin/nodes/${id}/templates` },
                  { label: t('nodes.settings.title'), to: `/admin/nodes/${id}/settings/general` },
                ]}
              />
            </>
          )
        }
      </QueryBoundary>
    </Page>
  )
}
