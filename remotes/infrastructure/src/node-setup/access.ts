import type { discoverNodes, Discovery, RequestOf } from '@berth/contracts'

export type Access = RequestOf<typeof discoverNodes>['body']

/** A cluster that has answered, with what it takes to ask it again. It holds a secret: memory only. */
export interface Visit {
  access: Access
  discovery: Discovery
}
