/**
 * Real frames through a lab node's bridge and a running VM's tap. They enter the tap as if the guest
 * had sent them, so it need not have booted, and a verdict needs no timeout.
 */

import { randomInt } from 'node:crypto'
import { readFileSync } from 'node:fs'
import type { LabNode } from '../../../lab/lab.ts'
import { run } from '../../../lab/run.ts'
import type { FilterAction } from '../../firewall.ts'
import { print, sh } from '../sh.ts'
import { nameFor } from '../vmids.ts'
import { type FramePlan, frameOf } from './frames.ts'

export interface Probe extends FramePlan {
  direction: 'in' | 'out'
  /** The sender's: its own, unless given. */
  macAddress?: string
}

interface Options {
  /** The VM that outbound probes are for, in place of a host beyond the bridge. */
  neighbour?: number
  /** The probes are sent again and again while this runs. One passes if it ever does. */
  during?: () => Promise<unknown>
}

const WIRE = readFileSync(new URL('wire.pl', import.meta.url), 'utf8')
const PEER = { tap: 'probe-port', mac: '02:00:00:00:00:fe' }
const REPEAT = '/run/probe-repeat'

let labels = randomInt(2 ** 30)

/** `vm` is a VMID, or the name of a domain. */
export async function verdictsOn(
  node: LabNode,
  vm: number | string,
  probes: readonly Probe[],
  { neighbour, during }: Options = {},
): Promise<FilterAction[]> {
  const guest = await adapterOf(node, vm)
  const peer = neighbour === undefined ? PEER : await adapterOf(node, neighbour)
  const sent = probes.map((probe) => {
    const [from, to] = probe.direction === 'in' ? [peer, guest] : [guest, peer]
    const label = Buffer.from('berth-probe-0000')
    label.writeUInt32BE(labels++, 12)
    const frame = frameOf(probe, { from: probe.macAddress ?? from.mac, to: to.mac }, label)
    const device = probe.direction === 'in' ? 'probe-peer' : 'probe-guest'
    return { line: `${device} ${frame.toString('hex')}\n`, label: label.toString('hex'), to }
  })

  await node.run(wiring(node.bridge, guest.tap, during !== undefined).source)
  const sending = sh`
    cpu=$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')
    ${print(sent.map(({ line }) => line).join(''))} | taskset -c $cpu perl -e ${WIRE} ${REPEAT} | sort -u`
  const [seen] = await Promise.all([
    run([...node.enter, 'sh', '-e'], sending.source),
    during && meanwhile(node, during),
  ])
  return sent.map(({ label, to }) => {
    const devices = seen
      .split('\n')
      .flatMap((line) => (line.includes(label) ? line.split(' ', 1) : []))
    if (devices.includes(to.tap)) return 'accept'
    return devices.includes('probe-route') ? 'reject' : 'drop'
  })
}

async function meanwhile(node: LabNode, work: () => Promise<unknown>) {
  await node.run(`timeout 60 sh -c 'until [ -e ${REPEAT}.started ]; do sleep 0.05; done'`)
  await work().finally(() => node.run(`rm ${REPEAT}`))
}

async function adapterOf(node: LabNode, vm: number | string) {
  const name = typeof vm === 'string' ? vm : nameFor(vm)
  const words = (await node.run(sh`virsh -q domiflist ${name}`.source)).trim().split(/\s+/)
  return { tap: words[0], mac: words[4] }
}

/** The node answers a rejected packet by its own routes, which lead to `probe-route`. */
function wiring(bridge: string, tap: string, repeats: boolean) {
  return sh`
    if [ ! -e /sys/class/net/probe-port ]; then
      cd /proc/sys/net
      echo 0 | tee ipv4/icmp_ratemask ipv6/icmp/ratelimit >/dev/null
      echo >ipv6/icmp/ratemask
      for pair in 'port peer' 'guest tap' 'route marker'; do
        set -- $pair
        ip link add probe-$1 type veth peer probe-$2
        for end in $pair; do echo "link set probe-$end arp off addrgenmode none"; echo "link set probe-$end up"; done | ip -batch -
      done
      ip link set probe-port master ${bridge}
      ip address add 100.64.0.1/32 dev probe-route
      ip address add fd00:b::1/128 dev probe-route nodad
      for network in 192.0.2.0/24 198.51.100.0/24 203.0.113.0/24 2001:db8::/32; do
        ip route add $network dev probe-route
      done
      tc qdisc add dev probe-tap ingress
    fi
    for port in probe-port ${tap}; do
      timeout 60 sh -c "until grep -qx 3 /sys/class/net/$port/brport/state; do sleep 0.05; done"
    done
    tc filter del dev probe-tap ingress
    tc filter add dev probe-tap ingress protocol all u32 match u32 0 0 action mirred ingress redirect dev ${tap}
    rm -f ${REPEAT}.started
    ${repeats && sh`touch ${REPEAT}`}`
}
