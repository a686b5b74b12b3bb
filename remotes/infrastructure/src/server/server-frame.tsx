import type { AdminServer } from '@berth/contracts'
import { Page, ServerStatusBadge, SimulatedBadge, Stack, Tabs } from '@berth/ui'
import { ButtonLink, Menu } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Outlet, useNavigate, useParams } from 'react-router'
import { useServerActions } from '../servers/use-server-actions.ts'
import type { ServerContext } from './use-server.ts'

/** The header, tabs and notices that all of a server's pages share. */
export function ServerFrame({ server }: { server: AdminServer }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const navigate = useNavigate()
  const { actionsFor, removing } = useServerActions(() =>
    navigate('/admin/servers', { replace: true }),
  )
  const actions = actionsFor(server)
  const { clientView, suspension, destroy, forget } = actions
  // As in the address, which may have either of its ids.
  const home = `/admin/servers/${useParams().server}`
  return (
    <Page
      title={server.name}
      description={server.description ?? server.hostname}
      badges={
        <>
          <ServerStatusBadge server={server} />
          {server.simulated && <SimulatedBadge />}
        </>
      }
      actions={
        <>
          <ButtonLink to={clientView.to} icon={clientView.icon}>
            {clientView.label}
          </ButtonLink>
          <Menu
            label={t('servers.actions', { name: server.name })}
            items={[suspension, 'separator', destroy, forget]}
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
        <Outlet context={{ server, actions, removing } satisfies ServerContext} />
      </Stack>
    </Page>
  )
}
