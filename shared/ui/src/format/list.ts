import { locale } from './locale.ts'

/** "a, b and c". */
export function formatList(items: readonly string[]): string {
  return new Intl.ListFormat(locale()).format(items)
}
