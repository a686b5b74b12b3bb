/** Undoes what input methods, documents, chat programs and terminals do to a value that is ASCII. */

/** Without full-width forms, invisible marks and typographic dashes. Not for names or notes. */
export function plain(typed: string): string {
  return typed
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[\p{Pd}−]/gu, '-')
    .replaceAll('。', '.')
    .trim()
}

/** Also without the quotes, brackets or table borders round it. */
export function unwrapped(pasted: string): string {
  // The look-behind tries each run once, and not again from each of its characters.
  return plain(pasted)
    .replace(/^[\s"'`<│‘’“”„]+/, '')
    .replace(/(?<![\s"'`>│‘’“”])[\s"'`>│‘’“”]+$/, '')
}

/** A link's path may hold any character, so only one that was typed in full width is made plain. */
export function unwrappedLink(pasted: string): string {
  const link = pasted.replace(/\p{Cf}/gu, '').replace(/^[<"'“‘„](.*)[>"'”’“]$/, '$1')
  return /^http/i.test(link) ? link : link.normalize('NFKC')
}

/** In place of `URL.canParse`, which on Node 20 turns against a host such as münchen.de once it is hot. */
export function urlIn(text: string): URL | null {
  try {
    return new URL(text)
  } catch {
    return null
  }
}
