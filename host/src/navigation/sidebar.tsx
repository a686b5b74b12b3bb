import { useBranding, useCurrentUser, useSiteConfiguration } from '@berth/sdk'
import type { Sidebar as SidebarName } from '@berth/sdk/declaration'
import { cx, srOnly } from '@berth/ui/core'
import { css } from 'goober'
import { ArrowLeft, BookOpen, Braces, House, LogOut, MessagesSquare, Shield } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Link } from 'react-router'
import { Logo } from '../branding/logo.tsx'
import { TOP_BAR_HEIGHT, truncated } from '../styles.ts'
import { CrumbName } from './crumb-name.tsx'
import { crumbAt } from './crumbs.ts'
import { SidebarItem } from './sidebar-item.tsx'
import { declaredEntries, sidebarAt, type SidebarEntry } from './sidebar-model.ts'
import { TeamSwitcher } from './team-switcher.tsx'
import { declarations, useWhereabouts } from './whereabouts.ts'

/** The sidebars that are about one entity, and the list that it came from. */
const ENTITY_LISTS: Partial<Record<SidebarName, { to: string; label: string }>> = {
  server: { to: '/servers', label: 'sidebar.allServers' },
  node: { to: '/admin/nodes', label: 'sidebar.allNodes' },
}

const column = css`
  display: flex;
  flex-direction: column;
  height: 100%;
  background: var(--surface-sidebar);
  & > a {
    display: flex;
    flex: none;
    align-items: center;
    height: ${TOP_BAR_HEIGHT};
    padding: 0 calc(var(--inset) + 2px);
    outline-offset: -4px;
  }
  nav {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 16px;
    padding: 10px var(--inset) 12px;
    overflow: hidden auto;
  }
  nav > :last-child {
    margin-top: auto;
  }
  ul {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
  }
  --inset: 12px;
  &[data-collapsed='true'] {
    --inset: 8px;
  }
`

const groupTitle = css`
  padding: 4px 8px 8px;
  color: var(--content-muted);
  font: 11px/16px var(--font-mono);
  letter-spacing: 0.06em;
  text-transform: uppercase;
  white-space: nowrap;
`

const entityName = css`
  margin-top: 8px;
  padding: 12px 8px 0;
  border-top: 1px solid var(--stroke-default);
  color: var(--content-strong);
  font-size: 16px;
  font-weight: 600;
  line-height: 22px;
`

export function Sidebar({ collapsed }: { collapsed: boolean }): ReactNode {
  const { t } = useTranslation()
  const { app_name } = useBranding()
  const where = useWhereabouts()
  const sidebar = sidebarAt(where)
  const list = ENTITY_LISTS[sidebar]
  const entityPath = `${list?.to}/${where.params[sidebar]}`
  const systemEntries = useSystemEntries(sidebar)

  return (
    <div className={column} data-collapsed={collapsed}>
      <Link to="/" aria-label={app_name}>
        <Logo short={collapsed} />
      </Link>
      <nav key={sidebar} aria-label={t('sidebar.label')}>
        {list && (
          <div>
            <ul>
              <SidebarItem
                entry={{ to: list.to, label: t(list.label), icon: ArrowLeft }}
                collapsed={collapsed}
              />
            </ul>
            <div className={collapsed ? srOnly : cx(entityName, truncated)}>
              <CrumbName crumb={crumbAt(entityPath, where.params, declarations, t)} />
            </div>
          </div>
        )}
        <Group
          title={t('sidebar.management')}
          entries={declaredEntries(where, declarations, t)}
          collapsed={collapsed}
        />
        <Group title={t('sidebar.system')} entries={systemEntries} collapsed={collapsed} />
      </nav>
      <TeamSwitcher collapsed={collapsed} />
    </div>
  )
}

function useSystemEntries(sidebar: SidebarName): SidebarEntry[] {
  const { t } = useTranslation(undefined, { keyPrefix: 'sidebar' })
  const { root_admin } = useCurrentUser()
  const community = useSiteConfiguration().community_url
  const inAdmin = sidebar === 'admin' || sidebar === 'node'
  const entries: (SidebarEntry | false)[] = [
    sidebar === 'server' && { label: t('dashboard'), to: '/', icon: House },
    root_admin && !inAdmin && { label: t('admin'), to: '/admin', icon: Shield },
    inAdmin && { label: t('exitAdmin'), to: '/', icon: LogOut },
    { label: t('documentation'), to: '/docs', icon: BookOpen, external: true },
    { label: t('apiReference'), to: '/docs/api', icon: Braces, external: true },
    !!community && { label: t('community'), to: community, icon: MessagesSquare, external: true },
  ]
  return entries.filter((entry) => entry !== false)
}

function Group(props: { title: string; entries: SidebarEntry[]; collapsed: boolean }): ReactNode {
  const { title, entries, collapsed } = props
  return (
    <div>
      {!collapsed && (
        <div className={groupTitle} aria-hidden>
          {title}
        </div>
      )}
      <ul aria-label={title}>
        {entries.map((entry) => (
          <SidebarItem key={entry.to} entry={entry} collapsed={collapsed} />
        ))}
      </ul>
    </div>
  )
}
