import type { ConsoleEnding, ConsoleType } from '@berth/contracts'
import { type ConsoleKind, NoConsole } from '../../drivers/consoles.ts'
import { DriverError, hasFault } from '../../drivers/driver.ts'

export const KINDS: Record<ConsoleType, ConsoleKind> = { novnc: 'graphical', xtermjs: 'serial' }

export function isNodeFailure(error: unknown): error is NoConsole | DriverError {
  return error instanceof NoConsole || error instanceof DriverError
}

/** All that a viewer learns of why the node gave no console. */
export function endingOf(failure: NoConsole | DriverError): ConsoleEnding {
  if (failure instanceof NoConsole) return failure.reason
  const isOutOfReach = hasFault(failure, 'unreachable', 'outcome_unknown', 'certificate')
  return isOutOfReach ? 'node_unreachable' : 'unavailable'
}
