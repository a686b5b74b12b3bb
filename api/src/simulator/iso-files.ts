import * as v from 'valibot'
import { ISOS } from './inventory.ts'

/** A file on the ISO storage, which a cluster's members share. */
export const IsoFile = v.object({
  fileName: v.string(),
  bytes: v.number(),
  /** Stands for the bytes: it is what a checksum is taken of. */
  content: v.string(),
})
export type IsoFile = v.InferOutput<typeof IsoFile>

export function shippedIsos(): IsoFile[] {
  return ISOS.map(({ name, fileName, bytes }) => ({ fileName, bytes, content: name }))
}
