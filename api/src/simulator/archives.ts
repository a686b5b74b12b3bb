import * as v from 'valibot'
import { GuestFirewall } from './firewall-state.ts'

const Texts = v.record(v.string(), v.string())

/** A finished backup. It outlives its VM, and is listed for whoever has the VMID next. */
export const Archive = v.object({
  /** Such as `backups:backup/vzdump-qemu-100-2026_01_31-02_00_00.vma.zst`. */
  volid: v.string(),
  vmid: v.number(),
  /** The only member that has it. Without one, all do. */
  node: v.optional(v.string()),
  format: v.string(),
  createdAt: v.number(),
  bytes: v.number(),
  notes: v.string(),
  isProtected: v.boolean(),
  config: Texts,
  files: Texts,
  firewall: GuestFirewall,
})
export type Archive = v.InferOutput<typeof Archive>
