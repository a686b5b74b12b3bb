import { getServerState, type Server } from '@berth/contracts'
import { ApiError, useApiQuery } from '@berth/sdk'
import { type QueryResult, RetryButton, useFailure } from '@berth/ui'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { OutOfDate } from './out-of-date.tsx'

interface Props {
  server: Server
  area: 'backups' | 'firewall' | 'settings'
}

/** For pages that come from the panel and stay readable, so only the live state shows an outage. */
export function NodeDown({ server, area }: Props): ReactNode {
  return server.power === 'unknown' && <StateFailure server={server} area={area} />
}

function StateFailure({ server, area }: Props): ReactNode {
  const query = useApiQuery(getServerState, { params: { server: server.id } })
  return !query.isSuccess && query.errorUpdateCount > 0 && <Outage area={area} query={query} />
}

export function Outage({
  area,
  query,
}: Pick<Props, 'area'> & { query: QueryResult<unknown> }): ReactNode {
  const { t } = useTranslation('servers')
  const error = useFailure(query)
  // A failure of the connection, or of the panel itself, says nothing about the node.
  const isOfNode = error instanceof ApiError && error.status === 503 && !error.unexplained
  if (!isOfNode) return <OutOfDate query={query} />
  return (
    <Alert tone="danger" title={t('nodeDown.title')} action={<RetryButton query={query} />}>
      {t(`nodeDown.${area}`)}
    </Alert>
  )
}
