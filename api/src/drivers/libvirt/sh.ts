/** Shell scripts, in which a value is always one word of text and never syntax. */

/** Only `sh` makes one, so a plain string cannot be passed off as a script. */
class Script {
  readonly #source: string

  constructor(source: string) {
    this.#source = source
  }

  get source(): string {
    return this.#source
  }
}
export type { Script }

/** A list gives its items, with spaces between. Null and false give nothing. */
export type Value = string | number | Script | null | false | readonly Value[]

/**
 * Quotes each value, so it must not stand inside quotes of the template's own. Backslashes are the
 * shell's, which leaves no way to write the shell's `${name}`: `$name` does for most of its uses.
 */
export function sh(template: TemplateStringsArray, ...values: Value[]): Script {
  return new Script(String.raw(template, ...values.map(sourceOf)))
}

export function lines(scripts: readonly (Script | null | false)[]): Script {
  return new Script(scripts.map(sourceOf).join('\n'))
}

/** Prints the text or bytes. `printf` is built in, so they never show in the node's process list. */
export function print(content: string | Buffer): Script {
  if (typeof content === 'string') return sh`printf %s ${content}`
  return sh`printf %s ${content.toString('base64')} | base64 -d`
}

function sourceOf(value: Value): string {
  if (value === null || value === false) return ''
  if (value instanceof Script) return value.source
  if (typeof value === 'object') return value.map(sourceOf).join(' ')
  const text = String(value)
  if (text.includes('\0')) throw new Error('A shell word cannot hold a NUL.')
  return `'${text.replaceAll("'", String.raw`'\''`)}'`
}
