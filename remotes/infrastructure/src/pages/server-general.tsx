import { ActionCard } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { MachineCard } from '../adoption/machine-card.tsx'
import { AdoptionNotice } from '../adoption/notice.tsx'
import { GeneralForm } from '../server/general-form.tsx'
import { NodeDownNotice } from '../server/notices.tsx'
import { StatusCard } from '../server/status-card.tsx'
import { useServer } from '../server/use-server.ts'

export default function ServerGeneralPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { server, actions } = useServer()
  return (
    <>
      <NodeDownNotice server={server} />
      <AdoptionNotice server={server} />
      <GeneralForm server={server} />
      <MachineCard server={server} />
      <StatusCard server={server} />
      <ActionCard
        title={t('server.suspension.title')}
        description={t(server.suspended ? 'server.suspension.on' : 'server.suspension.off')}
        actions={[actions.suspension]}
      />
      <ActionCard
        title={t('server.removal.title')}
        description={t('server.removal.help')}
        actions={[{ ...actions.forget, danger: false }, actions.destroy]}
      />
    </>
  )
}
