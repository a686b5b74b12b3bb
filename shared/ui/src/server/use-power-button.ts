import { type Server, setServerState } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { useTranslation } from 'react-i18next'
import { toastFailure } from '../feedback/toast-failure.ts'
import { isBackingUp, type OfferedAction, obstacleTo } from './power-rules.ts'

export type PoweredServer = Pick<Server, 'id' | 'status' | 'power' | 'operation' | 'has_machine'>

interface PowerButton {
  pending: boolean
  disabledReason: string | undefined
  /** A refusal shows as a toast. */
  onClick: () => void
}

/** The props of a button that changes a server's power. */
export function usePowerButton(server: PoweredServer, action: OfferedAction): PowerButton {
  const { t } = useTranslation('ui')
  const { mutateAsync, isPending } = useApiMutation(setServerState)
  const obstacle = obstacleTo(action, { ...server, isBackingUp: isBackingUp(server) })
  const status = t(`server.condition.${server.status}`, server.status ?? '')
  const state = action === 'start' && server.power === 'paused' ? 'resume' : action
  return {
    pending: isPending,
    disabledReason: obstacle && t(`power.blocked.${obstacle}`, { status }),
    onClick: () =>
      void mutateAsync({ params: { server: server.id }, body: { state } }).catch((error: unknown) =>
        toastFailure(error, t(`power.failed.${action}`)),
      ),
  }
}
