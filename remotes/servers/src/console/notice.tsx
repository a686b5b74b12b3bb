import type { Server } from '@berth/contracts'
import { EmptyState, Loading, usePowerButton } from '@berth/ui'
import { Button } from '@berth/ui/core'
import { Play, Power, RotateCw, Unplug } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ConnectionState } from './connection.ts'
import { OwnWindow } from './own-window.tsx'

interface Props {
  server: Server
  state: ConnectionState
  onReconnect: () => void
}

/** Why the console shows nothing, and what to do about it. */
export function Notice({ server, state, onReconnect }: Props): ReactNode {
  const { t } = useTranslation(['servers', 'ui'])
  if (!('ending' in state)) return <Loading label={t('console.connecting')} />

  const { reason, message } = state.ending
  if (reason === 'starting' || server.power === 'restarting') {
    return <Loading label={t('console.starting')} />
  }
  if (reason === 'own_window') return <OwnWindow server={server} />
  const isStopped = reason === 'stopped'
  const text = (part: 'title' | 'message'): string =>
    t([`console.endings.${reason}.${part}`, `console.endings.dropped.${part}`])
  return (
    <EmptyState
      bare
      icon={isStopped ? Power : Unplug}
      tone={isStopped ? 'neutral' : state.phase === 'closed' ? 'danger' : 'warning'}
      title={text('title')}
      message={message ?? text('message')}
      action={
        isStopped ? (
          <StartButton server={server} />
        ) : (
          <Button icon={RotateCw} onClick={onReconnect}>
            {t('ui:retry')}
          </Button>
        )
      }
    />
  )
}

function StartButton({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers')
  const { pending, onClick } = usePowerButton(server, 'start')
  return (
    <Button variant="primary" icon={Play} pending={pending} onClick={onClick}>
      {t('console.start')}
    </Button>
  )
}
