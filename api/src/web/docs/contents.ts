/** The manual's order is that of the README's table, so the two cannot disagree. */

import { Lexer, type Tokens } from 'marked'
import { addressOf, type ManualPage } from './manual.ts'

export interface Entry {
  url: string
  title: string
  topic: string
}

/** One reader's pages, in reading order. */
export interface Part {
  reader: string
  entries: Entry[]
}

/** Reads the table `| For | Page | Topic |`, in which a blank "For" repeats the one above. */
export function contentsOf(readme: ManualPage): Part[] {
  const table = Lexer.lex(readme.markdown)
    .filter((token): token is Tokens.Table => token.type === 'table')
    .find(({ header }) => header[0]?.text === 'For')
  const parts: Part[] = []
  for (const [reader, page, topic] of table?.rows ?? []) {
    if (reader?.text) parts.push({ reader: reader.text, entries: [] })
    const link = page?.tokens.find((token): token is Tokens.Link => token.type === 'link')
    const url = link && addressOf(readme.file, link.href)
    if (url) parts.at(-1)?.entries.push({ url, title: link.text, topic: topic?.text ?? '' })
  }
  return parts
}
