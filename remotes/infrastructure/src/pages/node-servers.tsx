import { Page, SimulatedBadge } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { AdoptLink } from '../adoption/adopt-link.tsx'
import { useNode } from '../nodes/use-node.ts'
import { CreateServerLink } from '../servers/create-server-link.tsx'
import { ServerList } from '../servers/server-list.tsx'

export default function NodeServersPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const node = useNode()
  return (
    <Page
      title={t('servers.title')}
      description={t('servers.onNode', { name: node.name })}
      badges={node.simulated && <SimulatedBadge />}
      actions={
        <>
          <AdoptLink node={node.id} />
          <CreateServerLink node={node.id} />
        </>
      }
    >
      <ServerList key={node.id} node={node.id} />
    </Page>
  )
}
