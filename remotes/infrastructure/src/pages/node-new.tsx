import { Page, parseId, Stack } from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useSearchParams } from 'react-router'
import type { Visit } from '../node-setup/access.ts'
import { ConnectForm } from '../node-setup/connect-form.tsx'
import { KnownCluster } from '../node-setup/known-cluster.tsx'
import { LibvirtForm } from '../node-setup/libvirt-form.tsx'
import { Review } from '../node-setup/review.tsx'
import { KindPicker, useNodeKind } from '../nodes/kind.tsx'

export default function NewNodePage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const [search] = useSearchParams()
  const member = parseId(search.get('from') ?? undefined)
  const query = useNodeKind() === 'libvirt' ? '?kind=libvirt' : ''
  const manual = (
    <ButtonLink to={`/admin/nodes/new/manual${query}`}>{t('nodeSetup.manual')}</ButtonLink>
  )
  return (
    <Page title={t('nodes.add')} description={t('nodes.addDescription')} actions={manual}>
      {member === null ? <NewNodes /> : <KnownCluster key={member} node={member} />}
    </Page>
  )
}

function NewNodes(): ReactNode {
  const [visit, setVisit] = useState<Visit | null>(null)
  const Connect = useNodeKind() === 'libvirt' ? LibvirtForm : ConnectForm
  if (visit) return <Review visit={visit} onRestart={() => setVisit(null)} />
  return (
    <Stack>
      <KindPicker />
      <Connect onConnected={setVisit} />
    </Stack>
  )
}
