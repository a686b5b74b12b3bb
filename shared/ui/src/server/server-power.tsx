import { type Server, setServerState } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { Alert, Button, confirm } from '@berth/ui/core'
import { css } from 'goober'
import { OctagonX, Play, Power, RotateCw } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { isMoving } from './condition.ts'
import { isBackingUp } from './power-rules.ts'
import { type PoweredServer, usePowerButton } from './use-power-button.ts'

const row = css`
  display: flex;
  flex-wrap: wrap;
  gap: 8px;
  @media (max-width: 480px) {
    button { flex-grow: 1; padding: 0 11px; }
    svg { display: none; }
  }
`

type Props = { server: PoweredServer & Pick<Server, 'name'> }

export function ServerPower({ server }: Props): ReactNode {
  const { t } = useTranslation('ui')
  const { mutateAsync } = useApiMutation(setServerState)
  const start = usePowerButton(server, 'start')
  const shutdown = usePowerButton(server, 'shutdown')
  const restart = usePowerButton(server, 'restart')
  const kill = usePowerButton(server, 'kill')

  function forceStop(): void {
    const caveat = isMoving(server) ? 'moving' : isBackingUp(server) && 'backup'
    void confirm({
      title: t('power.confirmKill.title', { name: server.name }),
      message: t('power.confirmKill.message'),
      extra: caveat && <Alert tone="warning">{t(`power.confirmKill.${caveat}`)}</Alert>,
      verb: t('power.kill'),
      action: () => mutateAsync({ params: { server: server.id }, body: { state: 'kill' } }),
    })
  }

  return (
    <div className={row}>
      <Button {...start} icon={Play} variant="primary">
        {t('power.start')}
      </Button>
      <Button {...shutdown} icon={Power}>
        {t('power.shutdown')}
      </Button>
      <Button {...restart} icon={RotateCw}>
        {t('power.restart')}
      </Button>
      <Button {...kill} icon={OctagonX} onClick={forceStop}>
        {t('power.kill')}
      </Button>
    </div>
  )
}
