/** An adapter's `<bandwidth>`, which libvirt enforces with tc. */

import type { Host } from './host.ts'
import { sh } from './sh.ts'
import { type Element, element, findAll, put, remove, valueAt } from './xml.ts'

/** Whatever its manual says of KiB, libvirt hands the figure to tc as `kbps`, which is this many. */
const BYTES_A_UNIT = 1000

/** One of each thing that libvirt asks of tc. */
const TRIAL = sh`
  qdisc add dev lo root handle 1: htb default 1
  class add dev lo parent 1: classid 1:1 htb rate 1000kbps
  qdisc add dev lo parent 1:1 handle 2: sfq perturb 10
  filter add dev lo parent 1:0 protocol all prio 1 handle 1 fw flowid 1
  qdisc add dev lo ingress
  filter add dev lo parent ffff: protocol all u32 match u32 0 0 police rate 1000kbps burst 1000kb drop
`

/** Tried in a network namespace that ends with the trial. Where it fails, a limited VM cannot start. */
export async function limitsSpeed(host: Host): Promise<boolean> {
  const said = await host.read(sh`
    if echo ${TRIAL.source} | unshare --net tc -batch - >/dev/null 2>&1; then echo yes; fi`)
  return said !== ''
}

/** Bytes a second, of the slower direction; null for any speed. */
export function speedLimitOf(adapter: Element | undefined): number | null {
  const averages = findAll(adapter, 'bandwidth/*').map((way) => Number(valueAt(way, '@average')))
  const limits = averages.filter((average) => average > 0)
  return limits.length === 0 ? null : Math.min(...limits) * BYTES_A_UNIT
}

/** Gives the edit of an adapter. Where the host cannot enforce a limit, that removes it. */
export async function speedLimitEdit(
  host: Host,
  speedLimit: number | null,
): Promise<(adapter: Element) => void> {
  const possible = speedLimit !== null && (await limitsSpeed(host)) ? speedLimit : null
  return (adapter) => setSpeedLimit(adapter, possible)
}

/** An adapter that has the limit already keeps its operator's peaks and bursts. */
function setSpeedLimit(adapter: Element, speedLimit: number | null): void {
  if (speedLimit === null) return remove(adapter, 'bandwidth')
  const average = Math.ceil(speedLimit / BYTES_A_UNIT)
  if (speedLimitOf(adapter) === average * BYTES_A_UNIT) return
  const both = ['inbound', 'outbound'].map((direction) => element(direction, { average }))
  put(adapter, element('bandwidth', {}, ...both))
}
