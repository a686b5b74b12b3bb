import type { ActivityEntry } from '@berth/contracts'
import { type Column, Mono, Muted, TextLink, Time } from '@berth/ui'
import { Icon } from '@berth/ui/core'
import { css } from 'goober'
import { CircleCheck, CircleX } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

const summary = css`
  display: flex;
  gap: 10px;
  color: var(--content-strong);
  svg { margin-top: 2px; color: var(--tone); }
  small { display: block; font-size: 13px; }
`

type Columns = Record<'event' | 'actor' | 'source' | 'time', Column<ActivityEntry>>

export function useActivityColumns(): Columns {
  const { t } = useTranslation('servers')

  function actorOf({ actor, token, ip }: ActivityEntry): ReactNode {
    if (token) return t('activity.token', { name: token })
    if (actor) return actor.is_self ? t('activity.you') : actor.name
    return <Muted>{t(ip ? 'activity.visitor' : 'activity.system')}</Muted>
  }

  return {
    event: { header: t('activity.event'), wrap: true, cell: (entry) => <Summary entry={entry} /> },
    actor: { header: t('activity.actor'), secondary: true, wrap: true, cell: actorOf },
    source: {
      header: t('activity.source'),
      secondary: true,
      cell: ({ ip }) => (ip ? <Mono>{ip}</Mono> : <Muted />),
    },
    time: {
      header: t('activity.time'),
      sort: 'created_at',
      align: 'right',
      cell: (entry) => <Time value={entry.created_at} />,
    },
  }
}

function Summary({ entry }: { entry: ActivityEntry }): ReactNode {
  const { t } = useTranslation('servers')
  const failed = entry.outcome === 'failure'
  return (
    <div className={summary} data-tone={failed ? 'danger' : 'success'}>
      <Icon
        of={failed ? CircleX : CircleCheck}
        label={t(`activity.outcomes.${entry.outcome}`, entry.outcome)}
      />
      <div>
        {entry.summary}
        {entry.server && <small>{serverOf(entry.server)}</small>}
      </div>
    </div>
  )
}

/** A deleted server keeps its name, but has no page. */
function serverOf({ name, uuid_short }: NonNullable<ActivityEntry['server']>): ReactNode {
  if (uuid_short === null) return <Muted>{name}</Muted>
  return <TextLink to={`/servers/${uuid_short}`}>{name}</TextLink>
}
