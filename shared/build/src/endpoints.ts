import * as contracts from '@berth/contracts'

/** By the name that the contracts export. */
export const ENDPOINTS: ReadonlyMap<string, contracts.Endpoint> = new Map(
  Object.entries(contracts).flatMap(([name, value]) =>
    typeof value === 'object' && 'method' in value ? [[name, value] as const] : [],
  ),
)
