import { type Limited, type Server, whyNot } from '@berth/contracts'
import type { ServerRow } from '../servers/store.ts'
import { periodOf } from './accounting.ts'

export function nextResetOf(server: ServerRow): Date {
  return new Date(periodOf(server.bandwidth_period.getTime(), 1))
}

export function presentBandwidth(server: ServerRow, node: Limited): Server['bandwidth'] {
  return {
    inbound: server.bandwidth_in,
    outbound: server.bandwidth_out,
    throttled: server.throttled && !server.awaits_acceptance && !whyNot(node, 'speed_limit'),
    resets_at: nextResetOf(server).toISOString(),
    measured_at: server.meter && new Date(server.meter.takenAt).toISOString(),
  }
}
