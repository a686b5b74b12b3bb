/**
 * Translations by their English text, in which `{0}` stands for what varies. A translation copies
 * that with `{0}`, or names its kind to have it converted, as in `{0:number}`.
 */
export type Catalogue = Readonly<Record<string, string>>

/** `text` is itself a message, `list` is a list of those, and `names` one of users' words. */
export type ValueKind = 'text' | 'list' | 'names' | 'number' | 'date'

/** Gives a finished English message in another language, or unchanged if no entry fits. */
export type Translate = (english: string, kind?: ValueKind) => string

interface Entry {
  /** The English text around its placeholders. */
  parts: string[]
  translation: string
}

/** These two bound the work on a long text. */
const DEEPEST_NESTING = 10
const MOST_SENTENCES = 4

/** `language` is a tag, such as `de-DE`. */
export function translator(catalogue: Catalogue, language: string): Translate {
  // The entry with the most fixed text is the most specific.
  const entries = Object.entries(catalogue)
    .map(([english, translation]): Entry => ({ parts: partsOf(english), translation }))
    .sort((a, b) => b.parts.join('').length - a.parts.join('').length)

  function convert(value: string, kind: string | undefined, depth: number): string {
    if (kind === 'number') return localNumber(value, language)
    if (kind === 'date') return localDate(value, language)
    if (kind === undefined || depth > DEEPEST_NESTING) return value
    if (kind === 'text') return value.replace(/.+/g, (line) => lookUp(line, depth + 1))
    const items = itemsOf(value).map((item) =>
      kind === 'list' || /^\d+ more$/.test(item) ? lookUp(item, depth + 1) : item,
    )
    return new Intl.ListFormat(language).format(items)
  }

  /** Several messages may have been joined, so a value spans sentences only as a last resort. */
  function lookUp(text: string, depth: number): string {
    const whole = fit(text, depth, isOneMessage)
    if (whole !== null) return whole
    const sentences = text.split('. ', MOST_SENTENCES + 1)
    for (let count = sentences.length - 1; count > 0; count--) {
      const head = `${sentences.slice(0, count).join('. ')}.`
      const first = fit(
        head,
        depth,
        (entry, values) => isSentence(entry) && isOneMessage(entry, values),
      )
      if (first !== null) return `${first} ${convert(text.slice(head.length + 1), 'text', depth)}`
    }
    return fit(text, depth, () => true) ?? text
  }

  function fit(text: string, depth: number, accepts: typeof isOneMessage): string | null {
    for (const entry of entries) {
      const values = valuesIn(text, entry.parts)
      if (!values || !accepts(entry, values)) continue
      return entry.translation.replace(/\{(\d+)(?::(\w+))?\}/g, (_, index: string, kind?: string) =>
        convert(values[Number(index)] ?? '', kind, depth),
      )
    }
    return null
  }

  return (english, kind = 'text') => convert(english, kind, 0)
}

export function partsOf(english: string): string[] {
  return english.split(/\{\d+\}/)
}

/** What stands between the fixed parts, or null if the text has others. It never backtracks. */
export function valuesIn(text: string, parts: readonly string[]): string[] | null {
  const first = parts[0] ?? ''
  if (!text.startsWith(first)) return null
  const values: string[] = []
  let from = first.length
  for (const part of parts.slice(1)) {
    const isLast = values.length === parts.length - 2
    const at = isLast ? text.length - part.length : text.indexOf(part, from)
    if (at < from || !text.startsWith(part, at)) return null
    values.push(text.slice(from, at))
    from = at + part.length
  }
  return from === text.length ? values : null
}

function isOneMessage({ translation }: Entry, values: string[]): boolean {
  return values.every((value, at) => !/[.:] /.test(value) || translation.includes(`{${at}:text}`))
}

function isSentence({ parts }: Entry): boolean {
  return parts.at(-1)?.endsWith('.') ?? false
}

/** Reads "a, b and c". */
function itemsOf(list: string): string[] {
  const and = list.lastIndexOf(' and ')
  if (and < 0) return list.split(', ')
  return [...list.slice(0, and).split(', '), list.slice(and + ' and '.length)]
}

/** Reads "65,536" or "1.5 GiB". */
function localNumber(value: string, language: string): string {
  return value.replace(/^\d[\d,]*(\.\d+)?/, (digits) =>
    Number(digits.replaceAll(',', '')).toLocaleString(language),
  )
}

/** Reads "1 March 2026 (UTC)". */
function localDate(value: string, language: string): string {
  return value.replace(/^\d+ \w+ \d{4}/, (day) => {
    const date = new Date(`${day} UTC`)
    if (Number.isNaN(date.getTime())) return day
    return date.toLocaleDateString(language, { dateStyle: 'long', timeZone: 'UTC' })
  })
}
