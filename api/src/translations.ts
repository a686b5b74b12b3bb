import { type Catalogue, LANGUAGE_HEADER, type Translate, translator } from '@berth/contracts'
import germanContracts from '@berth/contracts/locales/de_DE/messages.json' with { type: 'json' }
import type { FastifyRequest } from 'fastify'
import germanApi from '../locales/de_DE/messages.json' with { type: 'json' }

export interface Translation {
  /** Such as `de-DE`. */
  tag: string
  translate: Translate
  /** The part that a page needs, since its forms validate with the contracts. */
  ofContracts: Catalogue
}

const TRANSLATIONS = new Map([['de_DE', translation('de-DE', germanContracts, germanApi)]])

function translation(tag: string, ofContracts: Catalogue, ofApi: Catalogue): Translation {
  return { tag, ofContracts, translate: translator({ ...ofContracts, ...ofApi }, tag) }
}

/** None for English, or for a language without a catalogue. */
export function translationInto(locale: string | null): Translation | undefined {
  return locale === null ? undefined : TRANSLATIONS.get(locale)
}

/** Not by Accept-Language or the user's choice, so that a program always gets the same words. */
export function translatorFor(request: FastifyRequest): Translate | undefined {
  const locale = request.headers[LANGUAGE_HEADER.toLowerCase()]
  return typeof locale === 'string' ? translationInto(locale)?.translate : undefined
}
