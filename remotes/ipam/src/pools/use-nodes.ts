import { listNodes, type Node } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'

/** As many as the API's filter takes. */
const MOST_IDS = 100

/** Empty until they load. */
export function useNodes(ids: readonly number[]): Node[] {
  const query = { 'filter[id]': ids.slice(0, MOST_IDS).join(','), per_page: MOST_IDS }
  return useApiQuery(listNodes, { query }, { enabled: ids.length > 0 }).data?.data ?? []
}
