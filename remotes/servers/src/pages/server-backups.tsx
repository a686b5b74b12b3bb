import type { Server } from '@berth/contracts'
import { Stack, Tabs } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Outlet, useMatch, useOutletContext } from 'react-router'
import { backupsPath } from '../backups/rules.ts'
import { NodeDown } from '../server/node-down.tsx'

export default function BackupsLayout(): ReactNode {
  const { t } = useTranslation('servers')
  const server = useOutletContext<Server>()
  // The panels of a new backup and of the schedule open over the first tab.
  const isOnSnapshots = useMatch('/servers/:server/backups/snapshots') !== null
  const tabs = [
    { to: backupsPath(server), label: t('backups.title'), end: isOnSnapshots },
    { to: `${backupsPath(server)}/snapshots`, label: t('snapshots.title') },
  ]
  return (
    <Stack gap={20}>
      <Tabs label={t('backups.tabs')} tabs={tabs} />
      <NodeDown server={server} area="backups" />
      <Outlet context={server} />
    </Stack>
  )
}
