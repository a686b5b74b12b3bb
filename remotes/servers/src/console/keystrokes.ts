/** Text as the key events of a US keyboard. Keys are X11 keysyms. */

export type KeyEvent = readonly [keysym: number, isDown: boolean]

export const KEYSYMS = {
  tab: 0xff09,
  enter: 0xff0d,
  escape: 0xff1b,
  up: 0xff52,
  down: 0xff54,
  f1: 0xffbe,
  f2: 0xffbf,
  shift: 0xffe1,
  control: 0xffe3,
  alt: 0xffe9,
  delete: 0xffff,
}

const NEEDS_SHIFT = /[A-Z~!@#$%^&*()_+{}|:"<>?]/

/** Undoes what word processors and input methods do to plain text. */
function plainText(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[\uff01-\uff5e\p{Zs}…]/gu, (character) => character.normalize('NFKC'))
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐‑–−]/g, '-')
    .replace(/—/g, '--')
}

/** The characters that no key gives, each once. */
export function untypableIn(text: string): string[] {
  return [...new Set(plainText(text).match(/[^ -~\n\t]/gu))]
}

/** The hypervisor presses a symbol's key and no other, so Shift has to be sent too. */
export function keystrokesOf(text: string): KeyEvent[][] {
  return Array.from(plainText(text), (character) => {
    if (character === '\n') return chord(KEYSYMS.enter)
    if (character === '\t') return chord(KEYSYMS.tab)
    const keysym = character.charCodeAt(0)
    return NEEDS_SHIFT.test(character) ? chord(KEYSYMS.shift, keysym) : chord(keysym)
  })
}

/** Presses the keys in order, and releases them in reverse. */
export function chord(...keysyms: number[]): KeyEvent[] {
  return [
    ...keysyms.map((keysym): KeyEvent => [keysym, true]),
    ...keysyms.toReversed().map((keysym): KeyEvent => [keysym, false]),
  ]
}
