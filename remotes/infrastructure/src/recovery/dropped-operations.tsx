import type { RecoveryReport } from '@berth/contracts'
import { NameCell, Section, Table, TextLink, Time } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useOperationName } from '../operations/use-operation-name.ts'

interface Props {
  operations: RecoveryReport['dropped_operations']
}

export function DroppedOperations({ operations }: Props): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'recovery.dropped' })
  const nameOf = useOperationName()
  if (operations.length === 0) return null
  return (
    <Section title={t('title')} description={t('description')}>
      <Table
        label={t('title')}
        rows={operations}
        rowKey={(row) => row.id}
        columns={[
          {
            header: t('operation'),
            cell: (row) => <NameCell to={`/admin/operations/${row.id}`} name={nameOf(row)} />,
          },
          {
            header: t('server'),
            wrap: true,
            cell: ({ server }) => (
              <TextLink to={`/admin/servers/${server.id.slice(0, 8)}`}>{server.name}</TextLink>
            ),
          },
          {
            header: t('started'),
            secondary: true,
            cell: (row) => <Time value={row.created_at} absolute />,
          },
        ]}
      />
    </Section>
  )
}
