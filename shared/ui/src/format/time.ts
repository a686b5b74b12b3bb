import { locale } from './locale.ts'

type Moment = string | number | Date

const SPANS = [
  ['year', 365 * 86_400],
  ['month', 30 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const

export function formatDate(moment: Moment): string {
  return new Date(moment).toLocaleDateString(locale(), { dateStyle: 'medium' })
}

export function formatDateTime(moment: Moment): string {
  return new Date(moment).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'short' })
}

/** To the second, to match against another system's log. */
export function formatTimestamp(moment: Moment): string {
  return new Date(moment).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'medium' })
}

/** Within a minute, either way: the two clocks may differ a little. */
export function isRecent(moment: Moment, now: number = Date.now()): boolean {
  return Math.abs(new Date(moment).getTime() - now) < 60_000
}

/** "3 hours ago". */
export function formatRelative(moment: Moment, now: number = Date.now()): string {
  const seconds = (new Date(moment).getTime() - now) / 1000
  const [unit, length] = SPANS.find((span) => Math.abs(seconds) >= span[1]) ?? ['second', 1]
  return new Intl.RelativeTimeFormat(locale()).format(Math.trunc(seconds / length), unit)
}

/** The two largest units, from days down: "3d 4h". */
export function formatDuration(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds))
  // The narrow units of other languages do not match each other, as in German "12 T 5h".
  const unitDisplay = locale().startsWith('en') ? 'narrow' : 'short'
  let rest = whole
  return SPANS.filter(([, length]) => length <= Math.min(86_400, Math.max(1, whole)))
    .slice(0, 2)
    .map(([unit, length]) => {
      const count = Math.floor(rest / length)
      rest -= count * length
      // A line may break between the two parts, but not between a number and its unit.
      return count
        .toLocaleString(locale(), { style: 'unit', unit, unitDisplay })
        .replace(' ', '\u00a0')
    })
    .join(' ')
}
