import * as v from 'valibot'
import { message } from './messages.ts'

/** Something that a node cannot do. Whatever is not listed, it can. */
export const limitationSchema = v.object({
  /** Without `acceleration`, servers run, but under emulation. Without `speed_limit`, neither a port speed nor the bandwidth throttle applies. */
  feature: v.picklist([
    'coterm',
    'speed_limit',
    'vlan',
    'acceleration',
    'backup_mode.suspend',
    'backup_mode.stop',
    'backup_compression.lzo',
    'backup_compression.gzip',
    'backup_compression.zstd',
  ]),
  reason: message(),
})
export type Limitation = v.InferOutput<typeof limitationSchema>

/** A node, or a server on one. */
export interface Limited {
  limitations?: readonly Limitation[]
}

/** Why it cannot do that. Undefined if it can. */
export function whyNot(
  { limitations }: Limited,
  feature: Limitation['feature'] | `backup_${'mode' | 'compression'}.${string}`,
): string | undefined {
  return limitations?.find((each) => each.feature === feature)?.reason
}
