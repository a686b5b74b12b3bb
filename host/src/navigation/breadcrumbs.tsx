import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Link, matchRoutes } from 'react-router'
import { remoteRoutes } from '../remotes/remote-routes.tsx'
import { truncated } from '../styles.ts'
import { CrumbName } from './crumb-name.tsx'
import { crumbsFor } from './crumbs.ts'
import { declarations, useWhereabouts } from './whereabouts.ts'

const trail = css`
  flex: 1;
  min-width: 0;
  color: var(--content-muted);
  ol {
    /* Where room is short, the longest name gives way first. */
    display: grid;
    grid-auto-columns: minmax(0, max-content);
    grid-auto-flow: column;
  }
  li {
    display: flex;
    align-items: center;
    min-width: 0;
  }
  li + li::before {
    content: '';
    flex: none;
    height: 14px;
    margin: 0 12px;
    border-left: 1px solid var(--stroke-strong);
    transform: rotate(18deg);
  }
  a:hover, [aria-current] {
    color: var(--content-strong);
  }
  [aria-current] {
    font-weight: 500;
  }
  @media (max-width: 767px) {
    li:nth-last-child(n + 3), li:nth-last-child(2)::before {
      display: none;
    }
  }
`

export function Breadcrumbs(): ReactNode {
  const { t } = useTranslation()
  const crumbs = crumbsFor(useWhereabouts(), declarations, t)
  return (
    <nav aria-label={t('breadcrumbs')} className={trail}>
      {/* A new trail for each page: on a phone, the crumbs that stayed would jump. */}
      <ol key={crumbs.at(-1)?.path}>
        {crumbs.map((crumb) => {
          const isLast = crumb === crumbs.at(-1)
          const name = <CrumbName crumb={crumb} />
          return (
            <li key={crumb.path}>
              {!isLast && matchRoutes(remoteRoutes, crumb.path) ? (
                <Link to={crumb.path} className={truncated}>
                  {name}
                </Link>
              ) : (
                <span aria-current={isLast ? 'page' : undefined} className={truncated}>
                  {name}
                </span>
              )}
            </li>
          )
        })}
      </ol>
    </nav>
  )
}
