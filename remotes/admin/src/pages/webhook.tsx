import { getWebhook } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { ActionButton, Page, PageBoundary, usePanelRoutes, WithId } from '@berth/ui'
import { ButtonLink, Menu } from '@berth/ui/core'
import { Pencil } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Outlet, useNavigate } from 'react-router'
import { HealthBadge } from '../webhooks/badges.tsx'
import { DeliveryLog } from '../webhooks/delivery-log.tsx'
import { DetailsCard } from '../webhooks/details-card.tsx'
import { HealthNotice } from '../webhooks/health-notice.tsx'
import { nameOf, pathOf } from '../webhooks/names.ts'
import { NewSecretCard } from '../webhooks/new-secret-card.tsx'
import { useNewSecret } from '../webhooks/use-new-secret.ts'
import { useTestEvent } from '../webhooks/use-sending.ts'
import { useWebhookActions } from '../webhooks/use-webhook-actions.ts'

export default function WebhookPage(): ReactNode {
  return <WithId param="webhook">{(id) => <LiveWebhook id={id} />}</WithId>
}

function LiveWebhook({ id }: { id: number }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'webhooks' })
  const query = useApiQuery(getWebhook, { params: { webhook: id } })
  const panels = usePanelRoutes(pathOf(id))
  const navigate = useNavigate()
  const [secret, setSecret] = useNewSecret(id)
  const { pauseOrResume, rotate, remove } = useWebhookActions()
  const test = useTestEvent()
  return (
    <PageBoundary query={query}>
      {({ data: webhook }) => (
        <Page
          title={nameOf(webhook)}
          badges={<HealthBadge webhook={webhook} />}
          actions={
            <>
              <ActionButton action={test(webhook)} variant="primary" />
              <ButtonLink to={panels.to('edit')} icon={Pencil}>
                {t('edit')}
              </ButtonLink>
              <Menu
                label={t('more')}
                items={[
                  pauseOrResume(webhook),
                  rotate(webhook, setSecret),
                  'separator',
                  remove(webhook, () => navigate('/admin/webhooks', { replace: true })),
                ]}
              />
            </>
          }
        >
          <HealthNotice webhook={webhook} />
          {secret && (
            <NewSecretCard key={secret} secret={secret} onDone={() => setSecret(undefined)} />
          )}
          <DetailsCard webhook={webhook} />
          <DeliveryLog webhook={webhook} />
          <Outlet context={webhook} />
        </Page>
      )}
    </PageBoundary>
  )
}
