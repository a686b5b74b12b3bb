import * as v from 'valibot'
import { bytes, integer, orKept, orNull } from '../fields.ts'
import { cores, portSpeed, slots } from '../fields/servers.ts'
import { MOST_SERVER_ADDRESSES } from './address-entry.ts'

export const sizes = {
  /** Cores. */
  cpu: cores(),
  /** Bytes, rounded down to MiB. */
  memory: bytes(16),
  /** Bytes, rounded down to MiB. A server needs at least its template's. */
  disk: bytes(1),
}

/** What is left out stays as the plan has it. */
export const planAllowances = {
  /** How many a server may keep. Null is unlimited, and 0 is none. */
  snapshots: v.optional(orNull(slots())),
  /** How many a server may keep. Null is unlimited, and 0 is none. */
  backups: v.optional(orNull(slots())),
  /** Bytes a month. Null or 0 is unlimited. */
  bandwidth: v.optional(orNull(bytes())),
  /** Mbit/s. Null or 0 is unlimited. */
  port_speed: v.optional(orNull(portSpeed())),
  /** How many addresses a server gets. */
  ipv4_count: orKept(integer(0, MOST_SERVER_ADDRESSES)),
  /** As `ipv4_count`. */
  ipv6_count: orKept(integer(0, MOST_SERVER_ADDRESSES)),
}
