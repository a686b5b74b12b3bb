import { text } from '@berth/contracts'
import * as v from 'valibot'
import { DEFAULT_RATES, type Rates } from '../../limits.ts'

const NAMES = Object.keys(DEFAULT_RATES) as (keyof Rates)[]

/** `off`, or changes to the defaults such as `user=6000, visitor=off`. */
export const rateSettings = v.pipe(
  text(400),
  v.rawTransform(({ dataset, addIssue, NEVER }) => {
    const rates = readRates(dataset.value.toLowerCase())
    const message = `Must be off, or like user=6000,visitor=off. The rates are ${NAMES.join(', ')}.`
    if (!rates) addIssue({ message })
    return rates ?? NEVER
  }),
)

function readRates(setting: string): Rates | null {
  const rates = { ...DEFAULT_RATES }
  const entries =
    setting === 'off'
      ? NAMES.map((name) => `${name}=off`)
      : (setting.replace(/\s*=\s*/g, '=').match(/[^\s,]+/g) ?? [])
  for (const entry of entries) {
    const [, given, value] = /^(\w+)=(off|[1-9]\d{0,8})$/.exec(entry) ?? []
    const name = NAMES.find((known) => known === given)
    if (!name) return null
    rates[name] = value === 'off' ? Infinity : Number(value)
  }
  return rates
}
