/** Something that the user can mend. Its message names the cause, and is shown without a stack. */
export class Refusal extends Error {
  override readonly name = 'Refusal'
}

/** For a parser whose every error is a fault of its input. */
export function refusing<T>(parse: () => T, Kind = Refusal): T {
  try {
    return parse()
  } catch (cause) {
    throw cause instanceof Error ? new Kind(cause.message, { cause }) : cause
  }
}

/** The first few, so that a long list cannot bury the rest of a message. */
export function someOf(items: readonly string[], most = 5): string {
  const shown = items.slice(0, most).join(', ')
  return items.length > most ? `${shown} and ${items.length - most} more` : shown
}
