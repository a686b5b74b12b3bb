import type { ActivityEntry } from '@berth/contracts'
import { Badge, type Column, Inline, Mono, Muted, TextLink, Time } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

type Columns = Record<'event' | 'actor' | 'source' | 'time', Column<ActivityEntry>>

export function useActivityColumns(): Columns {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'activity' })
  return {
    event: {
      header: t('event'),
      wrap: true,
      cell: ({ summary, server, outcome }) => (
        <Inline>
          {summary}
          {server && <ServerName {...server} />}
          {outcome === 'failure' && <Badge tone="danger">{t('failed')}</Badge>}
        </Inline>
      ),
    },
    actor: {
      header: t('actor'),
      wrap: true,
      secondary: true,
      cell: ({ actor, token, ip }) =>
        token
          ? t('token', { name: actor?.name, token })
          : (actor?.name ?? <Muted>{t(ip ? 'visitor' : 'system')}</Muted>),
    },
    source: {
      header: t('source'),
      secondary: true,
      cell: ({ ip }) => (ip ? <Mono>{ip}</Mono> : <Muted />),
    },
    time: {
      header: t('when'),
      sort: 'created_at',
      align: 'right',
      cell: (entry) => (
        <Muted>
          <Time value={entry.created_at} />
        </Muted>
      ),
    },
  }
}

function ServerName({ name, uuid_short }: NonNullable<ActivityEntry['server']>): ReactNode {
  if (uuid_short === null) return <Muted>{name}</Muted>
  return <TextLink to={`/admin/servers/${uuid_short}`}>{name}</TextLink>
}
