/** What creating a server and changing its build both take. */

import { type Field, integer } from '../fields.ts'

export const PLAN_LIMITS = [
  'cpu',
  'memory',
  'disk',
  'snapshots',
  'backups',
  'bandwidth',
  'port_speed',
  'ipv4_count',
  'ipv6_count',
] as const

type Count = Field<number | string, number>

/* @__NO_SIDE_EFFECTS__ */
export function cores(): Count {
  return integer(1, 1024)
}

/** How many backups or snapshots a server may keep. */
/* @__NO_SIDE_EFFECTS__ */
export function slots(): Count {
  return integer(0, 10_000)
}

/** In Mbit/s; 0 is unlimited. */
/* @__NO_SIDE_EFFECTS__ */
export function portSpeed(): Count {
  return integer(0, 400_000)
}
