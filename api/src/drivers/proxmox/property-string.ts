/** Proxmox packs a device into `value,key=value,…`. A part without a key has the key ''. */
export type Properties = Map<string, string>

const UNITS = ['', 'K', 'M', 'G', 'T']

export function parseProperties(text: string | undefined): Properties {
  const parts = (text ?? '').split(',').filter((part) => part !== '')
  return new Map(
    parts.map((part) => {
      const equals = part.indexOf('=')
      return equals > 0 ? [part.slice(0, equals), part.slice(equals + 1)] : ['', part]
    }),
  )
}

export function formatProperties(properties: Iterable<[string, string]>): string {
  return Array.from(properties, ([key, value]) => (key ? `${key}=${value}` : value)).join(',')
}

/** What a drive holds, such as `local-lvm:vm-100-disk-0` or `none`. */
export function volumeOf(drive: string | undefined): string {
  const properties = parseProperties(drive)
  return properties.get('') ?? properties.get('file') ?? ''
}

/** Bytes in a size such as `3584M` or `2.5G`; null for anything else. */
export function parseSize(text: string | undefined): number | null {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)([KMGT]?)$/.exec(text ?? '') ?? []
  const bytes = Math.floor(Number(amount) * 1024 ** UNITS.indexOf(unit))
  return Number.isSafeInteger(bytes) ? bytes : null
}

/** In the largest unit that loses nothing. */
export function formatSize(bytes: number): string {
  const power = UNITS.findLastIndex((_, index) => bytes % 1024 ** index === 0)
  return `${bytes / 1024 ** power}${UNITS[power]}`
}
