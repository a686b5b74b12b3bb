import { type AdminServer, checkMove, type MoveCheck, moveServer } from '@berth/contracts'
import { useApiMutation, useApiQuery } from '@berth/sdk'
import { DialogForm, Loading, QueryBoundary, useForm } from '@berth/ui'
import { Alert, Button } from '@berth/ui/core'
import { type ReactNode, useEffect, useEffectEvent } from 'react'
import { useTranslation } from 'react-i18next'
import { TargetField } from './target-field.tsx'

interface Props {
  server: AdminServer
  open: boolean
  onClose: () => void
}

export function MoveDialog({ server, open, onClose }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const params = { server: server.uuid }
  const query = useApiQuery(checkMove, { params }, { enabled: open })
  const move = useApiMutation(moveServer)
  const form = useForm({
    schema: moveServer.body,
    defaults: { node_id: '' },
    submit: (body) => move.mutateAsync({ params, body }),
    onSuccess: onClose,
  })
  const check = query.isFetching || query.error ? undefined : query.data?.data
  const bestId = check && bestIn(check)

  const checkAgain = (): void => void query.refetch({ cancelRefetch: false })
  const onOpen = useEffectEvent(checkAgain)
  useEffect(() => {
    if (open) onOpen()
  }, [open])

  const offer = useEffectEvent((id: number | undefined): void => {
    form.clear()
    if (id !== undefined) form.setValue('node_id', id)
  })
  useEffect(() => offer(bestId), [bestId])

  return (
    <DialogForm
      form={form}
      open={open}
      onClose={onClose}
      title={t('moves.title', { name: server.name })}
      description={t(server.power === 'stopped' ? 'moves.whileStopped' : 'moves.whileRunning')}
      submitLabel={t('moves.submit')}
      disabledReason={
        bestId === undefined ? t(check ? 'moves.noneFits' : 'moves.unchecked') : undefined
      }
      actions={
        <Button pending={query.isFetching} onClick={checkAgain}>
          {t('moves.checkAgain')}
        </Button>
      }
    >
      {query.isFetching ? (
        <Loading />
      ) : (
        <QueryBoundary query={query}>
          {({ data: { obstacle, targets } }) => {
            if (obstacle) return <Alert tone="warning">{obstacle}</Alert>
            if (targets.length === 0) return <Alert tone="info">{t('moves.noOtherNode')}</Alert>
            return <TargetField form={form} targets={targets} />
          }}
        </QueryBoundary>
      )}
    </DialogForm>
  )
}

function bestIn({ obstacle, targets }: MoveCheck): number | undefined {
  return obstacle ? undefined : targets.find(({ obstacles }) => obstacles.length === 0)?.id
}
