import { limitationsOf } from './limitations.ts'
import type { Host } from './host.ts'
import { type Element, element, put, remove, valueAt } from './xml.ts'

/** Bytes a second; null for any speed. */
export function speedLimitOf(adapter: Element | undefined): number | null {
  const average = valueAt(adapter, 'bandwidth/outbound/@average')
  return average === null ? null : Number(average) * 1000
}

/** Gives the edit of an adapter. Where the host cannot enforce a limit, that removes it. */
export async function speedLimitEdit(
  host: Host,
  speedLimit: number | null,
): Promise<(adapter: Element) => void> {
  const isPossible =
    speedLimit !== null &&
    !(await limitationsOf(host)).some(({ feature }) => feature === 'speed_limit')
  if (!isPossible) return (adapter) => remove(adapter, 'bandwidth')
  const average = Math.ceil(speedLimit / 1000)
  const both = ['inbound', 'outbound'].map((direction) => element(direction, { average }))
  return (adapter) => put(adapter, element('bandwidth', {}, ...both))
}
