import { Page, parseId } from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useSearchParams } from 'react-router'
import type { Visit } from '../node-setup/access.ts'
import { ConnectForm } from '../node-setup/connect-form.tsx'
import { KnownCluster } from '../node-setup/known-cluster.tsx'
import { Review } from '../node-setup/review.tsx'

export default function NewNodePage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const [search] = useSearchParams()
  const member = parseId(search.get('from') ?? undefined)
  const manual = <ButtonLink to="/admin/nodes/new/manual">{t('nodeSetup.manual')}</ButtonLink>
  return (
    <Page title={t('nodes.add')} description={t('nodes.addDescription')} actions={manual}>
      {member === null ? <NewCluster /> : <KnownCluster key={member} node={member} />}
    </Page>
  )
}

function NewCluster(): ReactNode {
  const [visit, setVisit] = useState<Visit | null>(null)
  if (visit === null) return <ConnectForm onConnected={setVisit} />
  return <Review visit={visit} onRestart={() => setVisit(null)} />
}
