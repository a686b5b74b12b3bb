import {
  type AdminServer,
  bytes,
  cores,
  ids,
  MOST_SERVER_ADDRESSES,
  optional,
  portSpeed,
  slots,
} from '@berth/contracts'
import type { FormModel } from '@berth/ui'
import * as v from 'valibot'

/** Stricter than the endpoint, where a blank size keeps the stored one. */
export const hardwareForm = v.object({
  cpu: cores(),
  memory: bytes(16),
  disk: bytes(1),
  port_speed: optional(portSpeed()),
  bandwidth_limit: optional(bytes()),
  bandwidth_usage: bytes(),
  backup_limit: optional(slots()),
  snapshot_limit: optional(slots()),
  address_ids: ids(MOST_SERVER_ADDRESSES),
})

type HardwareValues = v.InferInput<typeof hardwareForm>
export type HardwareFormModel = FormModel<HardwareValues>

export function hardwareOf({ limits, usages }: AdminServer): Required<HardwareValues> {
  return {
    cpu: String(limits.cpu),
    memory: limits.memory,
    disk: limits.disk,
    port_speed: String(limits.port_speed ?? ''),
    bandwidth_limit: limits.bandwidth,
    bandwidth_usage: usages.bandwidth,
    backup_limit: String(limits.backups ?? ''),
    snapshot_limit: String(limits.snapshots ?? ''),
    address_ids: [...limits.addresses.ipv4, ...limits.addresses.ipv6].map(({ id }) => id),
  }
}
