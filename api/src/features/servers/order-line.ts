import { createServer } from '@berth/contracts'
import pLimit from 'p-limit'
import type { Runner } from '../../http/route.ts'

const ORDERS_AT_ONCE = 3

/**
 * Orders take turns at their locks. If all waited there, each would hold a database connection, and
 * a burst of them would stall every other request. An adoption waits for its node, so it goes past.
 */
export function withOrdersInLine(run: Runner): Runner {
  const inTurn = pLimit(ORDERS_AT_ONCE)
  return (endpoint, call, answer) => {
    const isOrder = endpoint.id === createServer.id && 'template_uuid' in Object(call.body)
    return isOrder ? inTurn(run, endpoint, call, answer) : run(endpoint, call, answer)
  }
}
