import type { Server } from '@berth/contracts'
import { type QueryResult, RetryButton } from '@berth/ui'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

interface Props {
  servers: readonly Server[]
  /** How many are unknown in all, where `servers` are only some. */
  total?: number | undefined
  /** The one that gave the servers. */
  query: QueryResult<unknown>
}

/** Explains the word Unknown on rows and cards. */
export function Unreachable({ servers, total = 0, query }: Props): ReactNode {
  const { t } = useTranslation('servers')
  const unknown = servers.filter(
    ({ status, power, has_machine }) => status === null && power === 'unknown' && has_machine,
  )
  const count = Math.max(total, unknown.length)
  if (count === 0) return null
  const values = { count, name: unknown[0]?.name ?? t('unreachable.oneServer') }
  return (
    <Alert
      tone="warning"
      title={t('unreachable.title', values)}
      action={<RetryButton query={query} />}
    >
      {t('unreachable.message', values)}
    </Alert>
  )
}
