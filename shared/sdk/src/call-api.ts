import type { Endpoint, ReplyOf, RequestOf } from '@berth/contracts'
import { send } from './http.ts'
import { type RequestParts, urlOf } from './urls.ts'

/** Calls an endpoint past the cache. Rejects with an `ApiError`. */
export function callApi<E extends Endpoint>(
  endpoint: E,
  request: RequestOf<E>,
): Promise<ReplyOf<E>> {
  const parts = request as RequestParts
  const call = { method: endpoint.method, url: urlOf(endpoint.path, parts), body: parts.body }
  // Replies are not validated: a newer API may add fields and values.
  return send(call) as Promise<ReplyOf<E>>
}
