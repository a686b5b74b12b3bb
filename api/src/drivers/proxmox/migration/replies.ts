import * as v from 'valibot'
import { Figure, Flag } from '../replies.ts'

const Names = v.nullish(v.array(v.string()), [])

export const Preconditions = v.object({
  running: Flag,
  /** Every volume on a storage that is not shared, discs and the cloud-init drive included. */
  local_disks: v.array(v.object({ volid: v.string(), size: Figure, cdrom: Flag, is_unused: Flag })),
  local_resources: Names,
  // Filed by node, although the schema leaves that level out.
  not_allowed_nodes: v.fallback(
    v.record(v.string(), v.object({ unavailable_storages: Names })),
    {},
  ),
})
export type Preconditions = v.InferOutput<typeof Preconditions>

export const SnapshotNames = v.array(v.object({ name: v.string() }))
