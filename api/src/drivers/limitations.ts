/**
 * What one node cannot do. Without `coterm` it has no `ConsolePasses`; without `speed_limit` the
 * driver leaves `Hardware.speedLimit` out; without `vlan` it refuses `Hardware.vlan`. Customers may
 * read the reason too, so it names nothing of the node.
 */

import type { Limitation } from '@berth/contracts'

export type { Limitation }
export type Feature = Limitation['feature']
