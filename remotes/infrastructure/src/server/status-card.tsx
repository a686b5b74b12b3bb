import { type AdminServer, updateServer } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { ActionCard } from '@berth/ui'
import { Alert, confirm, toast } from '@berth/ui/core'
import { Wrench } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** The way out of a failed or stuck status. */
export function StatusCard({ server }: { server: AdminServer }): ReactNode {
  const { t } = useTranslation(['infrastructure', 'ui'])
  const update = useApiMutation(updateServer)
  const { uuid, name, status } = server
  const words = { name, status: t(`ui:server.condition.${status}`, status ?? '') }
  const obstacle = obstacleToClearing(server)

  function clear(): void {
    void confirm({
      title: t('server.status.confirm', words),
      message: t(server.suspended ? 'server.status.staysSuspended' : 'server.status.opensUp'),
      extra: (
        <Alert tone="warning">
          {t(server.has_machine ? 'server.status.withMachine' : 'server.status.withoutMachine')}
        </Alert>
      ),
      verb: t('server.status.clear'),
      danger: false,
      async action() {
        // Were the status to clear by itself meanwhile, null would end a suspension instead.
        const body = { status: null, if_status: status }
        await update.mutateAsync({ params: { server: uuid }, body })
        toast.success(t('server.status.cleared', words))
      },
    })
  }

  return (
    <ActionCard
      title={t('server.status.title')}
      description={t(obstacle ? 'server.status.help' : 'server.status.stuck', words)}
      actions={[
        {
          label: t('server.status.clear'),
          icon: Wrench,
          disabledReason: obstacle && t(`server.status.blocked.${obstacle}`),
          onSelect: clear,
        },
      ]}
    />
  )
}

function obstacleToClearing({ status, operation }: AdminServer): 'fine' | 'running' | undefined {
  if (status === null || status === 'suspended') return 'fine'
  return !status.endsWith('_failed') && operation?.finished_at === null ? 'running' : undefined
}
