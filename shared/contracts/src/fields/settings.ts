import * as v from 'valibot'
import { type Field, REQUIRED, text } from '../fields.ts'
import { unwrappedLink, urlIn } from './pasted.ts'

/** As a file, with its editor's data. With JSON's escapes, it still fits a request's body. */
export const LARGEST_SVG_FILE_KIB = 900
/** As it is stored, and sent to every visitor. */
export const LARGEST_SVG_KIB = 256

/** How other formats begin, once their bytes have been taken for text. */
const OTHER_FORMATS = {
  'a compressed file, such as .svgz': /^\p{Cc}[\u008B‹\uFFFD]/u,
  'a ZIP archive': /^PK\p{Cc}{2}/u,
  'a PNG image': /^.PNG/,
  'a JPEG image': /^(ÿØÿ|\uFFFD{3})/,
  'a GIF image': /^GIF8/,
  'a WebP image': /^RIFF.{1,4}WEBP/s,
  'a PDF or Illustrator document': /^%PDF/,
  'a PostScript document': /^%!PS/,
}

/** Why this cannot be SVG markup, as far as that shows without parsing it. */
export function svgTextProblem(markup: string): string | undefined {
  const [format] = Object.entries(OTHER_FORMATS).find(([, start]) => start.test(markup)) ?? []
  if (format) return `This is ${format}. Export the image as plain SVG.`
  if (markup.trim() === '') return 'This is empty.'
  if (!markup.trimStart().startsWith('<') || /[\0\p{Cs}]/u.test(markup)) {
    return 'This is not SVG markup, which is text that begins with <svg or <?xml.'
  }
  if (markup.length > LARGEST_SVG_FILE_KIB * 1024) {
    return `Must be at most ${LARGEST_SVG_FILE_KIB} KiB. Export it without editing data.`
  }
  return undefined
}

/** The API goes on to parse it, and may refuse what it holds. */
/* @__NO_SIDE_EFFECTS__ */
export function svgText(): Field<string> {
  return v.pipe(
    v.string('Must be text.'),
    v.regex(/\S/, REQUIRED),
    v.check(
      (markup) => svgTextProblem(markup) === undefined,
      ({ input }) => svgTextProblem(input) ?? '',
    ),
  )
}

/** An address for a link. Typed without a scheme, as in a browser, it gets https. */
/* @__NO_SIDE_EFFECTS__ */
export function webAddress(): Field<string> {
  return v.pipe(
    text(2000),
    v.transform(unwrappedLink),
    v.transform((typed) =>
      /^[a-z][a-z\d+.-]*:(?!\d)|^\//i.test(typed) ? typed : `https://${typed}`,
    ),
    v.check(
      (url) => /^https?:\/\/[^\s/\\]\S*$/i.test(url) && urlIn(url) !== null,
      'Must be a web address, such as https://example.com/help.',
    ),
    v.check(
      (url) => !/^[^/]+\/\/[^/?#]*@/.test(url),
      'Must not hold a user name or password: every visitor can read it.',
    ),
  )
}
