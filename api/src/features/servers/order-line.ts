import { createServer } from '@berth/contracts'
import pLimit from 'p-limit'
import { Refusal } from '../../http/refusals.ts'
import type { Runner } from '../../http/route.ts'
import type { Timing } from '../../timing.ts'

const ORDERS_AT_ONCE = 3

/**
 * Orders take turns at their locks. If all waited there, each would hold a database connection, and
 * a burst of them would stall every other request. An adoption waits for its node, so it goes past.
 */
export function withOrdersInLine(timing: Timing, run: Runner): Runner {
  const line = pLimit(ORDERS_AT_ONCE)
  return (endpoint, call, answer) => {
    const isOrder = endpoint.id === createServer.id && 'template_uuid' in Object(call.body)
    if (!isOrder) return run(endpoint, call, answer)
    return new Promise((resolve, reject) => {
      let isRefused = false
      // Its sender may give up, find no server and order again. This one must not follow later.
      const patience = setTimeout(() => {
        isRefused = true
        reject(tooManyOrders())
      }, timing.orderLine)
      void line(async () => {
        clearTimeout(patience)
        if (!isRefused) await run(endpoint, call, answer).then(resolve, reject)
      })
    })
  }
}

function tooManyOrders(): Refusal {
  const message = 'Too many servers are being created at once. This one was not. Try again shortly.'
  return new Refusal(503, { message, code: 'too_many_orders' }, { 'retry-after': '5' })
}
