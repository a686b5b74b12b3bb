import type { ActivityEntry } from '@berth/contracts'
import type { IconData } from '@berth/sdk/declaration'
import { type Column, Mono, Muted, TextLink, Time } from '@berth/ui'
import { Icon, type Tone } from '@berth/ui/core'
import { css } from 'goober'
import { CircleCheck, CircleX, TriangleAlert } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

const summary = css`
  display: flex;
  gap: 10px;
  color: var(--content-strong);
  svg { margin-top: 2px; color: var(--tone); }
  small { display: block; font-size: 13px; }
`

/** These went as planned, but are no good news to the server's owner. */
const WARNINGS = new Set([
  'backup.skip',
  'server.bandwidth.throttle',
  'server.bandwidth.warning',
  'server.suspend',
])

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

function lookOf({ event, outcome }: ActivityEntry): { name: string; tone: Tone; icon: IconData } {
  if (outcome === 'failure') return { name: outcome, tone: 'danger', icon: CircleX }
  if (WARNINGS.has(event)) return { name: 'warning', tone: 'warning', icon: TriangleAlert }
  return { name: outcome, tone: 'success', icon: CircleCheck }
}

function Summary({ entry }: { entry: ActivityEntry }): ReactNode {
  const { t } = useTranslation('servers')
  const { name, tone, icon } = lookOf(entry)
  return (
    <div className={summary} data-tone={tone}>
      <Icon of={icon} label={t(`activity.outcomes.${name}`, name)} />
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
