import { getOperation } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { QueryBoundary } from '@berth/ui'
import { ButtonLink, StatusPage } from '@berth/ui/core'
import { ListChecks } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useParams } from 'react-router'
import { parseId } from '../navigation/ids.ts'
import { NotFound } from '../navigation/not-found.tsx'
import { OperationView } from '../operations/operation-view.tsx'

export default function OperationPage(): ReactNode {
  const id = parseId(useParams().operation)
  return id === null ? <NotFound /> : <LiveOperation key={id} id={id} />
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
    <QueryBoundary query={query}>{({ data }) => <OperationView operation={data} />}</QueryBoundary>
  )
}
