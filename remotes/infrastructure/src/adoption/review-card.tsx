import {
  type AdminServer,
  acceptAdoption,
  adoptMachine,
  getAdoptionReview,
  type ReplyOf,
} from '@berth/contracts'
import { useApiMutation, useApiQuery } from '@berth/sdk'
import { Card, Inline, QueryBoundary, Stack } from '@berth/ui'
import { Alert, Button, confirm, toast } from '@berth/ui/core'
import { Check, RefreshCw } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { ChangeList } from './change-list.tsx'

interface Props {
  server: AdminServer
}

/** Nothing unless the server is adopted and not yet accepted. */
export function AdoptionReview({ server }: Props): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'adoption.review' })
  if (!server.awaits_acceptance || !server.has_machine) return null
  return (
    <Card title={t('title')} description={t('description')}>
      <LoadedReview server={server} />
    </Card>
  )
}

function LoadedReview({ server }: Props): ReactNode {
  const query = useApiQuery(
    getAdoptionReview,
    { params: { server: server.uuid } },
    { staleTime: 0 },
  )
  return (
    <QueryBoundary query={query}>
      {({ data }) => <Review server={server} review={data} reload={query.refetch} />}
    </QueryBoundary>
  )
}

function Review({
  server: { uuid, name },
  review: { changes, loose_addresses, digest },
  reload,
}: Props & {
  review: ReplyOf<typeof getAdoptionReview>['data']
  reload: () => Promise<unknown>
}): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'adoption.review' })
  const accept = useApiMutation(acceptAdoption)
  const adopt = useApiMutation(adoptMachine)
  const params = { server: uuid }
  const risks = changes.filter(({ severity }) => severity === 'risk').length

  async function askToAccept(): Promise<void> {
    const isDone = await confirm({
      title: t('accept.title', { name }),
      message: risks > 0 ? t('accept.risky', { count: risks }) : t('accept.message'),
      verb: t('accept.verb'),
      danger: risks > 0,
      action: () =>
        accept.mutateAsync({ params, body: { digest } }, { onError: () => void reload() }),
    })
    if (isDone) toast.success(t('accept.done', { name }))
  }

  async function askToReadAgain(): Promise<void> {
    const isDone = await confirm({
      title: t('again.title', { name }),
      message: t('again.message'),
      verb: t('again.verb'),
      danger: false,
      action: () => adopt.mutateAsync({ params, body: {} }),
    })
    if (isDone) toast.success(t('again.done', { name }))
  }

  return (
    <Stack gap={24}>
      {changes.every(({ severity }) => severity === 'note') && (
        <Alert tone="success">{t('nothing')}</Alert>
      )}
      <ChangeList changes={changes} loose={loose_addresses} />
      <Inline>
        <Button variant="primary" icon={Check} onClick={() => void askToAccept()}>
          {t('accept.verb')}
        </Button>
        <Button icon={RefreshCw} onClick={() => void askToReadAgain()}>
          {t('again.verb')}
        </Button>
      </Inline>
    </Stack>
  )
}
