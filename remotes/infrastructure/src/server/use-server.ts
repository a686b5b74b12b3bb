import type { AdminServer } from '@berth/contracts'
import { useOutletContext } from 'react-router'
import type { ServerActions } from '../servers/use-server-actions.ts'

export interface ServerContext {
  server: AdminServer
  actions: ServerActions
  /** From the moment a removal is sent, unless it is refused. */
  removing: boolean
}

/** The server that the layout has loaded. */
export function useServer(): ServerContext {
  return useOutletContext<ServerContext>()
}
