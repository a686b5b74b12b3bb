import type { AdminServer } from '@berth/contracts'
import { Badge, Page, ServerStatusBadge, SimulatedBadge, Stack, Tabs } from '@berth/ui'
import { ButtonLink, Menu } from '@berth/ui/core'
import { History, ListChecks } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Navigate, Outlet, useParams } from 'react-router'
import { AwaitingBadge } from '../adoption/awaiting-badge.tsx'
import { DriftNotices } from '../drift/notices.tsx'
import { MoveButton } from '../moves/move-button.tsx'
import { MovingNotice } from '../moves/moving-notice.tsx'
import { useServerActions } from '../servers/use-server-actions.ts'
import { DeletionPage } from './deletion-page.tsx'
import { MachineNotices } from './notices.tsx'
import type { ServerContext } from './use-server.ts'

/** The header, tabs and notices that all of a server's pages share. */
export function ServerFrame({ server }: { server: AdminServer }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const [removed, setRemoved] = useState(false)
  const { actionsFor, removing } = useServerActions(() => setRemoved(true))
  const actions = actionsFor(server)
  const { clientView, suspension, destroy, forget } = actions
  // As in the address, which may have either of its ids.
  const home = `/admin/servers/${useParams().server}`

  // A form goes first, or it would ask about unsaved changes to a server that is gone.
  if (removed) return <Navigate to="/admin/servers" replace />
  if (server.status === 'deleting' || server.status === 'deletion_failed') {
    return <DeletionPage server={server} actions={actions} />
  }
  return (
    <Page
      title={server.name}
      description={server.description ?? server.hostname}
      badges={
        <>
          <ServerStatusBadge server={server} />
          <AwaitingBadge server={server} />
          {server.pending_changes && (
            <Badge tone="info" title={t('server.pendingHint')}>
              {t('server.pending')}
            </Badge>
          )}
          {server.simulated && <SimulatedBadge />}
        </>
      }
      actions={
        <>
          <ButtonLink to={clientView.to} icon={clientView.icon}>
            {clientView.label}
          </ButtonLink>
          <MoveButton server={server} />
          <Menu
            label={t('servers.actions', { name: server.name })}
            items={[
              {
                label: t('servers.showOperations'),
                icon: ListChecks,
                to: `/admin/operations?state=all&server=${server.uuid_short}`,
              },
              {
                label: t('servers.showActivity'),
                icon: History,
                to: `/admin/activity?server=${server.uuid_short}`,
              },
              'separator',
              suspension,
              'separator',
              destroy,
              forget,
            ]}
          >
            {t('servers.more')}
          </Menu>
        </>
      }
    >
      <Tabs
        label={t('server.tabs.label')}
        tabs={[
          { to: home, label: t('server.tabs.overview'), end: true },
          { to: `${home}/settings/general`, label: t('server.tabs.general') },
          { to: `${home}/settings/hardware`, label: t('server.tabs.hardware') },
        ]}
      />
      <Stack>
        <MovingNotice server={server} />
        <DriftNotices server={server} />
        <MachineNotices server={server} />
        <Outlet context={{ server, actions, removing } satisfies ServerContext} />
      </Stack>
    </Page>
  )
}
