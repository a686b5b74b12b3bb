export const SIZE_UNITS = ['MiB', 'GiB', 'TiB'] as const
export type SizeUnit = (typeof SIZE_UNITS)[number]

const BYTES: Record<SizeUnit, number> = { MiB: 2 ** 20, GiB: 2 ** 30, TiB: 2 ** 40 }

export interface TypedSize {
  text: string
  /** The unit typed after the number, else the one chosen. */
  unit: SizeUnit
  /** Null when blank, NaN when the text is not a size. */
  bytes: number | null
}

/** Reads "1.5", "1,5", "1,024", "512 MiB" or "2g". Every unit is binary, however it is spelt. */
export function parseSize(text: string, chosen: SizeUnit): TypedSize {
  if (text.trim() === '') return { text, unit: chosen, bytes: null }
  const [, digits = '', letter] = /^([\d.,\s]+)(?:([mgt])i?b?)?$/i.exec(narrow(text).trim()) ?? []
  const unit = SIZE_UNITS.find((name) => name[0] === letter?.toUpperCase()) ?? chosen
  const figure = digits.trim()
  const grouped = /^[1-9]\d{0,2}([,\s]\d{3})+(\.\d*)?$/.test(figure)
  const plain = grouped ? figure.replace(/[,\s]/g, '') : figure.replace(',', '.')
  const bytes = Math.round(Number(plain) * BYTES[unit])
  return { text, unit, bytes: plain && Number.isFinite(bytes) ? bytes : Number.NaN }
}

/** An IME types full-width characters. NFKC on the whole text would read "10²" as 102. */
function narrow(text: string): string {
  return text.replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
}

/** In the largest unit that shows the size exactly, else rounded. The bytes stay as they are. */
export function describeSize(bytes: number | null, fallback: SizeUnit): TypedSize {
  if (!bytes) return { text: bytes === 0 ? '0' : '', unit: fallback, bytes }
  const fitting = SIZE_UNITS.filter((unit) => bytes >= BYTES[unit])
  const unit =
    fitting.findLast((name) => bytes % (BYTES[name] / 4) === 0) ?? fitting.at(-1) ?? 'MiB'
  return { text: String(Number((bytes / BYTES[unit]).toFixed(2))), unit, bytes }
}
