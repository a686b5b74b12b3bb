import type { Endpoint, ReplyOf, RequestOf } from '@berth/contracts'
import { useMutation, type UseMutationResult } from '@tanstack/react-query'
import type { ApiError } from './api-error.ts'
import { callApi } from './call-api.ts'
import { applyChanges } from './changes.ts'
import { whileDeleting } from './deletions.ts'
import type { RequestParts } from './urls.ts'

/** Calls an endpoint, then refreshes every query that reads what it changes. */
export function useApiMutation<E extends Endpoint>(
  endpoint: E,
): UseMutationResult<ReplyOf<E>, ApiError, RequestOf<E>> {
  return useMutation({
    mutationKey: [endpoint.id],
    mutationFn(request: RequestOf<E>) {
      const call = (): Promise<ReplyOf<E>> => callApi(endpoint, request)
      if (endpoint.method !== 'DELETE') return call()
      return whileDeleting(endpoint.path, request as RequestParts, call)
    },
    onSuccess(_, request) {
      const server = (request as RequestParts).params?.server?.toString()
      applyChanges((endpoint.changes ?? []).map((resource) => ({ resource, server })))
    },
  })
}
