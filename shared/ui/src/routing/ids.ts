/** The id in a path or query parameter, or null unless it is a positive integer. */
export function parseId(text: string | null | undefined): number | null {
  return /^[1-9]\d{0,9}$/.test(text ?? '') ? Number(text) : null
}
