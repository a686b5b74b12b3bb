import { channel } from 'node:diagnostics_channel'
import { DriverError, type DriverFault } from '../../drivers/driver.ts'

export interface NodeCall {
  nodeId: number
  outcome: 'ok' | 'error' | DriverFault
  seconds: number
}

/** Carries a `NodeCall` as each one ends, for the metrics. */
export const NODE_CALLS = channel('berth:node-call')

const ASKS_NO_NODE: (string | symbol)[] = ['capabilities', 'close']

/** A driver, or one of its areas, whose calls are timed while anything listens. */
export function timed<Part extends object>(part: Part, nodeId: number): Part {
  return new Proxy(part, {
    get(target, name): unknown {
      const member: unknown = Reflect.get(target, name)
      if (!NODE_CALLS.hasSubscribers || ASKS_NO_NODE.includes(name)) return member
      if (typeof member === 'object' && member !== null) return timed(member, nodeId)
      if (typeof member !== 'function') return member
      return (...args: unknown[]) => watched(Reflect.apply(member, target, args), nodeId)
    },
  })
}

function watched(result: unknown, nodeId: number): unknown {
  if (!(result instanceof Promise)) return result
  const start = performance.now()
  function publish(outcome: NodeCall['outcome']): void {
    const call: NodeCall = { nodeId, outcome, seconds: (performance.now() - start) / 1000 }
    NODE_CALLS.publish(call)
  }
  result.then(
    () => publish('ok'),
    (error: unknown) => publish(error instanceof DriverError ? error.fault : 'error'),
  )
  return result
}
