import { type AdminServer, checkMove, type MoveCheck, moveServer } from '@berth/contracts'
import { useApiMutation, useApiQuery } from '@berth/sdk'
import { FormProblems, Loading, QueryBoundary, useForm } from '@berth/ui'
import { Alert, Button, Dialog } from '@berth/ui/core'
import { type ReactNode, useEffect, useEffectEvent } from 'react'
import { useTranslation } from 'react-i18next'
import { TargetField } from './target-field.tsx'

interface Props {
  server: AdminServer
  open: boolean
  onClose: () => void
}

export function MoveDialog({ server, open, onClose }: Props): ReactNode {
  const { t } = useTranslation(['infrastructure', 'ui'])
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

  function close(): void {
    if (!form.pending) onClose()
  }

  return (
    <Dialog
      open={open}
      onClose={close}
      title={t('moves.title', { name: server.name })}
      description={t(server.power === 'stopped' ? 'moves.whileStopped' : 'moves.whileRunning')}
      onSubmit={form.submit}
      actions={
        <>
          <Button pending={query.isFetching} onClick={checkAgain}>
            {t('moves.checkAgain')}
          </Button>
          <Button onClick={close}>{t('ui:cancel')}</Button>
          <Button
            type="submit"
            variant="primary"
            pending={form.pending}
            disabledReason={
              bestId === undefined ? t(check ? 'moves.noneFits' : 'moves.unchecked') : undefined
            }
          >
            {t('moves.submit')}
          </Button>
        </>
      }
    >
      <FormProblems form={form} />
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
    </Dialog>
  )
}

function bestIn({ obstacle, targets }: MoveCheck): number | undefined {
  return obstacle ? undefined : targets.find(({ obstacles }) => obstacles.length === 0)?.id
}
