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

/** Each action that interrupts a running server asks first. */
const QUESTIONS = { shutdown: 'confirmShutdown', restart: 'confirmRestart', kill: 'confirmKill' }

type Props = { server: PoweredServer & Pick<Server, 'name'> }

export function ServerPower({ server }: Props): ReactNode {
  const { t } = useTranslation('ui')
  const { mutateAsync } = useApiMutation(setServerState)
  const start = usePowerButton(server, 'start')
  const shutdown = usePowerButton(server, 'shutdown')
  const restart = usePowerButton(server, 'restart')
  const kill = usePowerButton(server, 'kill')

  function ask(state: keyof typeof QUESTIONS): void {
    const question = `power.${QUESTIONS[state]}`
    // Only Force stop is offered during a move or a backup.
    const caveat = isMoving(server) ? 'moving' : isBackingUp(server) && 'backup'
    void confirm({
      title: t(`${question}.title`, { name: server.name }),
      message: t(`${question}.message`),
      extra: caveat && <Alert tone="warning">{t(`power.confirmKill.${caveat}`)}</Alert>,
      verb: t(`power.${state}`),
      danger: state === 'kill',
      action: () => mutateAsync({ params: { server: server.id }, body: { state } }),
    })
  }

  return (
    <div className={row}>
      <Button {...start} icon={Play} variant="primary">
        {t('power.start')}
      </Button>
      <Button {...shutdown} icon={Power} onClick={() => ask('shutdown')}>
        {t('power.shutdown')}
      </Button>
      <Button {...restart} icon={RotateCw} onClick={() => ask('restart')}>
        {t('power.restart')}
      </Button>
      <Button {...kill} icon={OctagonX} onClick={() => ask('kill')}>
        {t('power.kill')}
      </Button>
    </div>
  )
}
