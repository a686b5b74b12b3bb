import * as v from 'valibot'
import { type Field, text } from '../fields.ts'

const TIME_OF_DAY = /^(\d{1,2})(?:[:.h]?([0-5]\d)(?::00)?)?(?:([ap])\.?m\.?)?$/

/** Takes "3:30", "03.30", "0330" or "3:30 pm", and gives HH:MM. */
/* @__NO_SIDE_EFFECTS__ */
export function timeOfDay(): Field<string> {
  return v.pipe(
    text(),
    v.transform(readTime),
    v.nonEmpty('Must be a time of day, such as 03:00 or 15:30.'),
  )
}

/* @__NO_SIDE_EFFECTS__ */
export function timeZone(): Field<string> {
  return v.pipe(
    text(),
    v.transform(readZone),
    v.nonEmpty('Must be the name of a time zone, such as Europe/Berlin.'),
  )
}

function readTime(typed: string): string {
  const plain = typed.normalize('NFKC').replace(/\s/g, '').toLowerCase()
  const [, hours, minutes = '00', half] = TIME_OF_DAY.exec(plain) ?? []
  const given = Number(hours)
  if (!(half ? given >= 1 && given <= 12 : given <= 23)) return ''
  const hour = half ? (given % 12) + (half === 'p' ? 12 : 0) : given
  return `${String(hour).padStart(2, '0')}:${minutes}`
}

function readZone(typed: string): string {
  const name = typed.normalize('NFKC').replace(/\s+/g, '_')
  // Some runtimes take a bare offset, which would not follow daylight saving.
  if (!/^[a-z]/i.test(name)) return ''
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone
    // Only its case is corrected: Intl would turn Asia/Kolkata into Asia/Calcutta.
    return known.toLowerCase() === name.toLowerCase() ? known : name
  } catch {
    return ''
  }
}
