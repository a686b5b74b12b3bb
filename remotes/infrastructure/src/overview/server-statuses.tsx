import type { Overview } from '@berth/contracts'
import { Badge, Card, conditionOf, formatNumber } from '@berth/ui'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Link } from 'react-router'

const shares = css`
  display: flex;
  gap: 2px;
  height: 8px;
  i { min-width: 8px; border-radius: 4px; background: var(--tone); }
`

const legend = css`
  display: flex;
  flex-wrap: wrap;
  gap: 8px 24px;
  a { display: flex; align-items: center; gap: 8px; min-height: 24px; color: var(--content-strong); font-weight: 500; }
  a:hover > :last-child { text-decoration: underline; text-underline-offset: 3px; }
`

/** Each status leads to the list of its servers. */
export function ServerStatuses({ counts }: { counts: Overview['servers_by_status'] }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const groups = counts.map(({ status, count }) => ({
    count,
    filter: status ?? 'usable',
    label: status ? t(`ui:server.condition.${status}`, status) : t('servers.usable'),
    tone: status ? conditionOf({ status }).tone : 'success',
  }))
  return (
    <Card title={t('overview.byStatus')}>
      <div className={shares} aria-hidden>
        {groups.map(({ filter, tone, count }) => (
          <i key={filter} data-tone={tone} style={{ flexGrow: count }} />
        ))}
      </div>
      <ul className={legend}>
        {groups.map(({ filter, label, tone, count }) => (
          <li key={filter}>
            <Link to={`/admin/servers?status=${filter}`}>
              <Badge tone={tone} dot>
                {label}
              </Badge>{' '}
              <span>{formatNumber(count)}</span>
            </Link>
          </li>
        ))}
      </ul>
    </Card>
  )
}
