import * as v from 'valibot'
import type { Field } from './fields.ts'
import type { Translate } from './translator.ts'
import type { FieldErrors } from './validate.ts'

/** Names the language of a reply's messages, such as `de_DE`. Without it they are English. */
export const LANGUAGE_HEADER = 'X-Berth-Language'

/** The page carries the translations of the contracts' messages under this name. */
export const MESSAGES_NAMESPACE = 'messages'

const MESSAGE = /* @__PURE__ */ v.string()

/** A reply's field that holds Berth's own words, which the API translates for a page. */
/* @__NO_SIDE_EFFECTS__ */
export function message(): Field<string> {
  return MESSAGE
}

/** What Valibot's containers hold. */
interface Container extends v.GenericSchema {
  entries?: Record<string, Container>
  item?: Container
  wrapped?: Container
  options?: Container[]
}

/** A copy of a reply, in which each field that its schema marks as a `message()` is translated. */
export function translateReply(schema: Container, value: unknown, translate: Translate): unknown {
  const { entries, item, wrapped, options } = schema
  if (wrapped) return translateReply(wrapped, value, translate)
  if (typeof value === 'string') return schema === MESSAGE ? translate(value) : value
  if (schema.type === 'intersect' && options) {
    return options.reduce((reply, option) => translateReply(option, reply, translate), value)
  }
  if (item && Array.isArray(value)) return value.map((one) => translateReply(item, one, translate))
  if (!entries || typeof value !== 'object' || value === null) return value
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => {
      const inner = entries[name]
      return [name, inner ? translateReply(inner, field, translate) : field]
    }),
  )
}

export function translateErrors(errors: FieldErrors, translate: Translate): FieldErrors {
  return Object.fromEntries(
    Object.entries(errors).map(([field, texts]) => [field, texts.map((text) => translate(text))]),
  )
}
