import { getOperation } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { PageBoundary, WithId } from '@berth/ui'
import { ButtonLink, StatusPage } from '@berth/ui/core'
import { ListChecks } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { OperationView } from '../operations/operation-view.tsx'

export default function OperationPage(): ReactNode {
  return <WithId param="operation">{(id) => <LiveOperation id={id} />}</WithId>
}

function LiveOperation({ id }: { id: number }): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'operations' })
  const [server, setServer] = useState<string>()
  const query = useApiQuery(getOperation, { params: { operation: id } }, { server })
  if (query.data && server === undefined) setServer(query.data.data.server.uuid)

  // Which is also how a deletion that succeeds ends.
  if (query.error?.status === 404) {
    return (
      <StatusPage
        icon={ListChecks}
        title={t(server ? 'missing.deleted' : 'missing.title')}
        message={t('missing.message')}
        action={<ButtonLink to="/admin/operations">{t('all')}</ButtonLink>}
      />
    )
  }
  return (
    <PageBoundary query={query}>{({ data }) => <OperationView operation={data} />}</PageBoundary>
  )
}
