import type { Dispatcher } from 'undici'
import { Fence } from '../fence.ts'

/** For a write. It asks the caller's fence once the connection stands, just before the first byte. */
export function fenced(pool: Dispatcher): Dispatcher {
  const fence = Fence.here()
  if (!fence) return pool
  return pool.compose((dispatch) => (options, handler) => {
    const start = handler.onRequestStart?.bind(handler)
    handler.onRequestStart = (controller, context): void => {
      start?.(controller, context)
      const refusal = fence.refusal()
      if (refusal) controller.abort(refusal)
    }
    return dispatch(options, handler)
  })
}
