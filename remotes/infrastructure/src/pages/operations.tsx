import { listOperations } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { EmptyState, Page, QueryTable, useListState } from '@berth/ui'
import { Button } from '@berth/ui/core'
import { CircleCheck, Server } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useOperationColumns } from '../operations/columns.tsx'
import { FILTERS, OperationFilters } from '../operations/filters.tsx'
import { useOperationActions } from '../operations/use-operation-actions.ts'
import { useOperationName } from '../operations/use-operation-name.ts'

export default function OperationsPage(): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'operations' })
  const list = useListState({ filters: FILTERS })
  const query = useApiQuery(listOperations, { query: list.query })
  const columns = useOperationColumns()
  const { cancel, retry } = useOperationActions()
  const nameOf = useOperationName()
  return (
    <Page title={t('title')} description={t('description')}>
      <QueryTable
        label={t('title')}
        searchLabel={t('search')}
        query={query}
        list={list}
        filters={<OperationFilters list={list} />}
        rowKey={(operation) => operation.id}
        rowName={(operation) =>
          t('named', { operation: nameOf(operation), server: operation.server.name })
        }
        columns={columns}
        rowMenu={(operation) => [
          (operation.finished_at === null ? cancel : retry)(operation),
          {
            label: t('openServer'),
            icon: Server,
            to: `/admin/servers/${operation.server.uuid_short}`,
          },
        ]}
        empty={
          <EmptyState
            icon={CircleCheck}
            title={t('empty.title')}
            message={t('empty.message')}
            action={
              <Button onClick={() => list.setFilter('state', 'all')}>{t('empty.action')}</Button>
            }
          />
        }
      />
    </Page>
  )
}
