import {
  getMaintenance,
  type Maintenance,
  retryMaintenance,
  startMaintenance,
} from '@berth/contracts'
import { useApiMutation, useApiQuery } from '@berth/sdk'
import { Card, formatDateTime, Meter, Muted, QueryBoundary, Stack, toastFailure } from '@berth/ui'
import { Alert, Button } from '@berth/ui/core'
import { RotateCw } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { LeavingServers } from './leaving-servers.tsx'

export function MaintenanceCard({ node }: { node: number }): ReactNode {
  const query = useApiQuery(getMaintenance, { params: { node } })
  return (
    <QueryBoundary query={query}>
      {({ data }) => data && <Progress node={node} maintenance={data} />}
    </QueryBoundary>
  )
}

interface Props {
  node: number
  maintenance: Maintenance
}

function Progress({ node, maintenance }: Props): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'maintenance' })
  const { since, started_by, moves_servers, moved, servers } = maintenance
  const total = moved + servers.length
  const notStaying = servers.filter(({ state }) => state !== 'staying')
  return (
    <Card
      title={t('title')}
      description={`${t('since', { name: started_by, time: formatDateTime(since) })} ${t('hint')}`}
      actions={servers.length > 0 && <Actions node={node} maintenance={maintenance} />}
    >
      {servers.length === 0 ? (
        <Alert tone="success">{t(moved > 0 ? 'allLeft' : 'empty')}</Alert>
      ) : (
        <Stack>
          {moves_servers ? (
            <Meter
              progress
              showLabel
              label={t('moved')}
              value={moved}
              max={total}
              text={t('movedOf', { moved, total })}
            />
          ) : (
            <Muted>{t('staying', { count: servers.length - notStaying.length })}</Muted>
          )}
          {notStaying.length > 0 && <LeavingServers servers={notStaying} />}
        </Stack>
      )}
    </Card>
  )
}

function Actions({ node, maintenance: { moves_servers, servers } }: Props): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'maintenance' })
  const retry = useApiMutation(retryMaintenance)
  const change = useApiMutation(startMaintenance)
  const params = { node }
  const onError = (error: Error): void => toastFailure(error, t('failed'))
  return (
    <>
      {servers.some(({ state }) => state === 'stuck') && (
        <Button
          icon={RotateCw}
          pending={retry.isPending}
          onClick={() => retry.mutate({ params }, { onError })}
        >
          {t('retry')}
        </Button>
      )}
      <Button
        pending={change.isPending}
        onClick={() =>
          change.mutate({ params, body: { moves_servers: !moves_servers } }, { onError })
        }
      >
        {t(moves_servers ? 'stopMoving' : 'startMoving')}
      </Button>
    </>
  )
}
