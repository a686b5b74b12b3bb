/** Controls, lone surrogates and invisible marks, which could reorder or hide text. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Cf}\s]+/gu
const QUERY_OR_FRAGMENT = /(\/[^\s/?#]*)[?#][^\s"')]+/g
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/gi

/** One line, without the parts that may be secret or that would split one failure into many groups. */
export function tidyMessage(message: string): string {
  return message
    .replace(UNPRINTABLE, ' ')
    .replace(QUERY_OR_FRAGMENT, '$1')
    .replace(UUID, ':id')
    .trim()
}
