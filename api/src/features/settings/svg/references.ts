/** What an address or a piece of CSS may refer to. A refusal is a phrase, to follow its subject. */

import {
  type CSSToken,
  isTokenAtKeyword,
  isTokenBadURL,
  isTokenFunction,
  isTokenString,
  isTokenURL,
  isTokenWhiteSpaceOrComment,
  tokenize,
} from '@csstools/css-tokenizer'
import { excerpt } from './tree.ts'

/** Photoshop writes `img` for `image`. */
const EMBEDDED_BITMAP = /^data:(?:image|img)\/(?:png|jpe?g|gif|webp);base64,([a-z\d+/=]+)$/i
const BITMAP_START = /^(.PNG|ÿØÿ|GIF8|RIFF.{4}WEBP)/s
/** These take an address as a plain string, which a variable could supply. */
const LOADING_FUNCTIONS = /^(-\w+-)?(image|image-set|src)$/i

/** Only a part of this file, or a bitmap embedded in it, may be referred to. */
export function refusalOfAddress(address: string): string | undefined {
  if (/^[ \t\n\r]*(#|$)/.test(address)) return undefined
  // As browsers do, which read "java\tscript:" as a scheme.
  const compact = address.replace(/[\s\p{Cc}]/gu, '')
  if (/^(java|vb)script:/i.test(compact)) return 'runs a script'
  if (!/^data:/i.test(compact)) return `refers to something outside the file (${excerpt(address)})`
  const base64 = EMBEDDED_BITMAP.exec(address.replace(/[ \t\n\r]/g, ''))?.[1] ?? ''
  if (BITMAP_START.test(Buffer.from(base64.slice(0, 16), 'base64').toString('latin1')))
    return undefined
  const type = excerpt(compact.split(/[;,]/, 1).join(''))
  return `embeds something other than a PNG, JPEG, GIF or WebP image (${type})`
}

export function refusalOfCss(css: string): { reason: string; offset: number } | undefined {
  if (!/[(@]/.test(css)) return undefined
  const tokens = tokenize({ css }).filter((token) => !isTokenWhiteSpaceOrComment(token))
  for (const [index, token] of tokens.entries()) {
    const reason = refusalOfToken(token, tokens[index + 1])
    if (reason) return { reason, offset: token[2] }
  }
  return undefined
}

/** A token's value has its escapes resolved. */
function refusalOfToken(token: CSSToken, next: CSSToken | undefined): string | undefined {
  if (isTokenURL(token)) return refusalOfAddress(token[4].value)
  if (isTokenBadURL(token)) return `has an address that cannot be read (${excerpt(token[1])})`
  if (isTokenAtKeyword(token) && token[4].value.toLowerCase() === 'import') {
    return 'loads a style sheet from outside the file (@import)'
  }
  if (!isTokenFunction(token)) return undefined
  const name = token[4].value.toLowerCase()
  if (name === 'url' && isTokenString(next)) return refusalOfAddress(next[4].value)
  if (name === 'expression') return 'runs a script'
  if (LOADING_FUNCTIONS.test(name))
    return `can load something from outside the file (${excerpt(name)})`
  return undefined
}
