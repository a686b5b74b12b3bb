/** Templates are cloud images, in one folder of the node. */

import * as v from 'valibot'
import type { Host } from './host.ts'
import { sh } from './sh.ts'
import { vmidOfImage } from './vmids.ts'

export const IMAGES = '/var/lib/berth/images'

export interface ImageFile {
  vmid: number
  fileName: string
  path: string
}

export interface Image extends ImageFile {
  format: string
  /** Null if it cannot be a template: unreadable, of another format, or reaching into other files. */
  diskBytes: number | null
}

const ImageInfo = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    format: v.picklist(['qcow2', 'raw']),
    'virtual-size': v.pipe(v.number(), v.minValue(1)),
    'backing-filename': v.optional(v.never()),
    'format-specific': v.optional(
      v.object({ data: v.object({ 'data-file': v.optional(v.never()) }) }),
    ),
  }),
)

export const LIST_IMAGES = sh`
  [ ! -d ${IMAGES} ] || find -L ${IMAGES} -maxdepth 1 -type f -printf '%f/'`

/** By name. Of two that give one VMID, the first counts. */
export function imagesIn(printed: string): ImageFile[] {
  const names = printed.split('/').filter((name) => /^[^.].*\.(qcow2|img|raw)$/i.test(name))
  return names
    .toSorted()
    .map((fileName) => ({ vmid: vmidOfImage(fileName), fileName, path: `${IMAGES}/${fileName}` }))
    .filter(({ vmid }, index, all) => all.findIndex((other) => other.vmid === vmid) === index)
}

export async function listImages(host: Host): Promise<ImageFile[]> {
  return imagesIn(await host.read(LIST_IMAGES))
}

export async function findImage(host: Host, vmid: number): Promise<Image | null> {
  const file = (await listImages(host)).find((image) => image.vmid === vmid)
  return file ? describeImage(host, file) : null
}

export async function describeImage(host: Host, file: ImageFile): Promise<Image> {
  // A raw disk's first bytes are its guest's to choose, so its name must say what it is.
  const format = /\.raw$/i.test(file.fileName) && sh`-f raw`
  const printed = await host.read(sh`qemu-img info --output=json ${format} ${file.path} || true`)
  const info = v.safeParse(ImageInfo, printed)
  if (!info.success) return { ...file, format: 'unknown', diskBytes: null }
  return { ...file, format: info.output.format, diskBytes: info.output['virtual-size'] }
}
