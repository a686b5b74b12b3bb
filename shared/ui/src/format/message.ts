import { type Catalogue, MESSAGES_NAMESPACE, type Translate, translator } from '@berth/contracts'
import { getI18n } from 'react-i18next'
import { locale } from './locale.ts'

let translate: Translate | undefined

/** A message of the contracts, in the page's language. The API's arrive translated. */
export function translateMessage(english: string): string {
  translate ??= translator(catalogue() ?? {}, locale())
  return translate(english)
}

function catalogue(): Catalogue | undefined {
  const i18n = getI18n()
  return i18n.getResourceBundle(i18n.language, MESSAGES_NAMESPACE) as Catalogue | undefined
}
