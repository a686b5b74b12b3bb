import { type Server, setServerState } from '@berth/contracts'
import { errorMessage, useApiMutation } from '@berth/sdk'
import { Alert, Button, type ButtonProps, confirm, toast } from '@berth/ui/core'
import { css } from 'goober'
import { OctagonX, Play, Power, RotateCw } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { isMoving } from './condition.ts'
import { isBackingUp, type OfferedAction, obstacleTo } from './power-rules.ts'

const row = css`
  display: flex;
  flex-wrap: wrap;
  gap: 8px;
  @media (max-width: 480px) {
    button { padding: 0 11px; }
    svg { display: none; }
  }
`

type Props = {
  server: Pick<Server, 'id' | 'name' | 'status' | 'power' | 'operation' | 'has_machine'>
}

export function ServerPower({ server }: Props): ReactNode {
  const { t } = useTranslation('ui')
  const { mutateAsync } = useApiMutation(setServerState)
  const [sending, setSending] = useState<OfferedAction>()

  function send(action: OfferedAction): Promise<unknown> {
    const state = action === 'start' && server.power === 'paused' ? 'resume' : action
    return mutateAsync({ params: { server: server.id }, body: { state } })
  }

  function sendNow(action: OfferedAction): void {
    setSending(action)
    void send(action)
      .catch((error: unknown) =>
        toast.error(t(`power.failed.${action}`), { description: errorMessage(error) }),
      )
      .finally(() => setSending(undefined))
  }

  function forceStop(): void {
    const caveat = isMoving(server) ? 'moving' : isBackingUp(server) && 'backup'
    void confirm({
      title: t('power.confirmKill.title', { name: server.name }),
      message: t('power.confirmKill.message'),
      extra: caveat && <Alert tone="warning">{t(`power.confirmKill.${caveat}`)}</Alert>,
      verb: t('power.kill'),
      action: () => send('kill'),
    })
  }

  function button(action: OfferedAction): ButtonProps {
    const obstacle = obstacleTo(action, { ...server, isBackingUp: isBackingUp(server) })
    const status = t(`server.condition.${server.status}`, server.status ?? '')
    return {
      children: t(`power.${action}`),
      pending: sending === action,
      disabledReason: obstacle && t(`power.blocked.${obstacle}`, { status }),
      onClick: () => sendNow(action),
    }
  }

  return (
    <div className={row}>
      <Button {...button('start')} icon={Play} variant="primary" />
      <Button {...button('shutdown')} icon={Power} />
      <Button {...button('restart')} icon={RotateCw} />
      <Button {...button('kill')} icon={OctagonX} onClick={forceStop} />
    </div>
  )
}
