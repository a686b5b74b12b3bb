/** Turns a VM's traffic counters into a month's usage. No clock, database or node is in here. */

import type { Counters } from '../../drivers/statistics.ts'

/** Where the last sample left off. Stored, so a later release must still read it. */
export interface Meter {
  /** How many samples have been counted. */
  samples: number
  takenAt: number
  counters: Counters | null
}

export interface Account {
  /** The start of the month, as are all times here in milliseconds since 1970. */
  period: number
  used: number
  inbound: number
  outbound: number
  meter: Meter | null
}

export interface Sample {
  /** The meter's `samples`, read before the node was asked. */
  after: number
  takenAt: number
  /** Null for a stopped VM. */
  counters: Counters | null
}

export function periodOf(time: number, monthsOn = 0): number {
  const date = new Date(time)
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + monthsOn)
}

/** Periods only move forward, so neither a second process nor a slow clock resets one again. */
export function rollOver(account: Account, now: number): Account {
  const period = periodOf(now)
  if (period <= account.period) return account
  return { period, used: 0, inbound: 0, outbound: 0, meter: account.meter }
}

/**
 * Null if another sample was counted while this one was under way. No clock can tell which of the
 * two the node answered first, and the older one would look like a restart. Dropping it loses
 * nothing, since the counters run on.
 */
export function count(before: Account, { after, takenAt, counters }: Sample): Account | null {
  if (after !== (before.meter?.samples ?? 0)) return null
  const account = rollOver(before, takenAt)
  const meter = { samples: after + 1, takenAt, counters }
  if (counters === null) return { ...account, meter }

  const start = startOf(counters, takenAt, account.meter)
  const share = shareInPeriod(account.period, start.time, takenAt)
  const inbound = Math.floor((counters.inbound - start.inbound) * share)
  const outbound = Math.floor((counters.outbound - start.outbound) * share)
  return {
    period: account.period,
    used: sum(account.used, inbound + outbound),
    inbound: sum(account.inbound, inbound),
    outbound: sum(account.outbound, outbound),
    meter,
  }
}

/**
 * On another node the counters start again, whatever the uptime says. Samples from the former node
 * that are still under way are dropped, or their counters would be counted whole once more.
 */
export function afterMove(meter: Meter | null, now: number): Meter {
  return { samples: (meter?.samples ?? 0) + 1, takenAt: meter?.takenAt ?? now, counters: null }
}

/** What the VM sent before it was the server's is not billed. */
export function afterAdoption(meter: Meter | null, now: number, counters: Counters | null): Meter {
  return { samples: (meter?.samples ?? 0) + 1, takenAt: now, counters }
}

/** Where the traffic that is not yet counted begins: at the last sample, or else with this run. */
function startOf(
  now: Counters,
  takenAt: number,
  meter: Meter | null,
): { time: number; inbound: number; outbound: number } {
  if (meter?.counters && isSameRun(meter.counters, now)) {
    return { ...meter.counters, time: meter.takenAt }
  }
  const bootedAt = takenAt - now.uptimeSeconds * 1000
  return { time: Math.max(bootedAt, meter?.takenAt ?? bootedAt), inbound: 0, outbound: 0 }
}

function isSameRun(last: Counters, now: Counters): boolean {
  return (
    (last.run === null || now.run === null || last.run === now.run) &&
    now.uptimeSeconds >= last.uptimeSeconds &&
    now.inbound >= last.inbound &&
    now.outbound >= last.outbound
  )
}

/** Traffic between two samples on either side of the reset is divided between the months by time. */
function shareInPeriod(period: number, from: number, to: number): number {
  if (from >= period) return 1
  return to <= period ? 0 : (to - period) / (to - from)
}

function sum(a: number, b: number): number {
  return Math.min(a + b, Number.MAX_SAFE_INTEGER)
}
