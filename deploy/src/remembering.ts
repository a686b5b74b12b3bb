const MOST_TEXTS = 200

/**
 * For files that each request reads anew, though they seldom change: checking one against its
 * schema costs far more than reading it. Callers share the result, so they must not change it.
 */
export function remembering<Parsed extends object>(
  parse: (text: string, source: string) => Parsed,
): (text: string, source: string) => Parsed {
  const known = new Map<string, Parsed>()
  return (text, source) => {
    if (known.size > MOST_TEXTS) known.clear()
    const parsed = known.get(text) ?? parse(text, source)
    known.set(text, parsed)
    return parsed
  }
}
