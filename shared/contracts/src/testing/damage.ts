import fc from 'fast-check'

/** What tends to mean something to a parser, or to the runtime beneath it. */
const AWKWARD = [
  ...Array.from('\0\t\n\r "\'`\\/:;,.=|@#%&?*+-_~^$!<>()[]{}09af'),
  ...Array.from('éßİ²１：。…“”\u00A0\u0085\u200B\u2028\u202E\uFEFF\uFFFD😀'),
  ...'\uD800 \r\n :: .. // %00 %zz %E0 $& &amp; null __proto__ constructor'.split(' '),
  ...`-1 00 0x1f 1e999 65536 4294967296 9007199254740993 ${'9'.repeat(400)}`.split(' '),
]
const ODD_VALUES = [null, true, 0, -1, 1.5, 2 ** 53, 1e308, '', '1', [], [null], {}]

const piece = fc.oneof(
  { weight: 5, arbitrary: fc.constantFrom(...AWKWARD) },
  { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 3 }) },
)
/** Unbiased, or most edits would fall on a sample's first characters. */
const place = fc.noBias(fc.nat(100_000))
const edit = fc.record({
  kind: fc.constantFrom('insert', 'replace', 'word', 'drop', 'repeat', 'cut'),
  at: place,
  length: fc.integer({ min: 1, max: 12 }),
  piece,
})

/** Mostly samples with a few edits, which get far into a parser, and some text of any kind. */
export function damaged(samples: readonly string[]): fc.Arbitrary<string> {
  const edited = fc
    .tuple(fc.constantFrom(...samples), fc.array(edit, { minLength: 1, maxLength: 3 }))
    .map(([sample, edits]) => edits.reduce(applied, sample))
  const documents = samples.filter(isJsonDocument)
  return fc.oneof(
    { weight: 8, arbitrary: edited },
    { weight: 1, arbitrary: fc.string({ unit: piece }) },
    { weight: 1, arbitrary: fc.string({ unit: 'binary' }) },
    ...(documents.length > 0 ? [{ weight: 15, arbitrary: withOddValue(documents) }] : []),
  )
}

function applied(text: string, { kind, at, length, piece: inserted }) {
  const start = at % (text.length + 1)
  const [before, after] = [text.slice(0, start), text.slice(start)]
  if (kind === 'insert') return before + inserted + after
  if (kind === 'replace') return before + inserted + after.slice(1)
  if (kind === 'word') return before.replace(/\w{1,40}$/, '') + inserted + after.replace(/^\w+/, '')
  if (kind === 'drop') return before + after.slice(length)
  return kind === 'repeat' ? before + after.slice(0, length).repeat(length) + after : before
}

/** Still JSON, but with one value left out, or of another kind. */
function withOddValue(documents: string[]) {
  const odd = fc.oneof(fc.constantFrom(undefined, ...ODD_VALUES), piece)
  return fc.tuple(fc.constantFrom(...documents), place, odd).map(([document, at, replacement]) => {
    let values = 0
    const parsed = JSON.parse(document, (_, value) => (values++, value))
    let index = 0
    const swap = (_, value) => (index++ === at % values ? replacement : value)
    return JSON.stringify(parsed, swap) ?? ''
  })
}

function isJsonDocument(text: string) {
  try {
    return typeof JSON.parse(text) === 'object'
  } catch {
    return false
  }
}
