/**
 * The moment at which a day such as `2026-03-29` begins on this browser's clock, `later` days on.
 * Anything that is no such day comes back unchanged, for the API to refuse by name.
 */
export function startOfDay(day: string | undefined, later = 0): string | undefined {
  const [year = NaN, month = NaN, date = NaN] = /^\d{4}-\d\d-\d\d$/.test(day ?? '')
    ? (day ?? '').split('-').map(Number)
    : []
  if (new Date(year, month - 1, date).getMonth() !== month - 1) return day
  // By the calendar, since a day on which the clocks change is not 24 hours long.
  return new Date(year, month - 1, date + later).toISOString()
}
