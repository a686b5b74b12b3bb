/** What a field's name tells, wherever it stands. A comment on the field says more, and wins. */

import type { JsonSchema } from './json-schema.ts'

interface Convention {
  names: RegExp
  /** The types that it applies to. */
  types: string[]
  adds: JsonSchema
}

/** To the contracts, every number of a reply is alike. A generated client needs to know more. */
const WHOLE: JsonSchema = { type: 'integer', format: 'int64' }
const NUMBERS = ['number', 'integer']
const TEXT = ['string']

const CONVENTIONS: Convention[] = [
  {
    names:
      /^((memory|disk)(_(capacity|allocated))?|size|bandwidth(_limit|_usage)?|inbound|outbound)$/,
    types: NUMBERS,
    adds: { ...WHOLE, description: 'Bytes.' },
  },
  {
    names: /_overallocate$/,
    types: NUMBERS,
    adds: { ...WHOLE, description: 'The percentage that may be sold on top.' },
  },
  { names: /^vmid$/, types: NUMBERS, adds: { ...WHOLE, description: "The VM's id on its node." } },
  { names: /^cidr$/, types: NUMBERS, adds: { ...WHOLE, description: 'The prefix length.' } },
  { names: /^port_speed$/, types: NUMBERS, adds: { ...WHOLE, description: 'Mbit/s.' } },
  {
    names:
      /(^|_)(ids?|count|total|pages?|port)$|^(cpu|snapshots|backups|vlan|order_column|version|created|skipped|cores|weekday|keep|row|revision|uptime|status|duration_ms)$/,
    types: ['number'],
    adds: WHOLE,
  },
  { names: /_(at|since)$|^timestamp$/, types: TEXT, adds: { format: 'date-time' } },
  { names: /(^|_)uuid$/, types: TEXT, adds: { format: 'uuid' } },
]

export function withConventions(schema: JsonSchema, field: string): JsonSchema {
  const convention = CONVENTIONS.find(
    ({ names, types }) => names.test(field) && types.includes(String(schema.type)),
  )
  return { ...schema, ...convention?.adds }
}
