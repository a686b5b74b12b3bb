/** libvirt loads a filter without a word, even on a host where packets never meet its rules. */

import type { Host } from '../host.ts'
import { sh } from '../sh.ts'

export interface Enforcement {
  isEnforced: boolean
  /** Each names its fix. */
  warnings: string[]
}

export async function enforcementOn(host: Host): Promise<Enforcement> {
  const { bridge } = host.connection
  const folder = `/sys/class/net/${bridge}`
  const printed = await host.readAll({
    missing: sh`for name in ebtables iptables ip6tables; do command -v $name >/dev/null || echo $name; done`,
    unseen: sh`
      for tables in iptables ip6tables; do
        switch=/proc/sys/net/bridge/bridge-nf-call-$tables
        [ -e $switch ] && grep -qsx 1 $switch ${folder}/bridge/nf_call_$tables || echo $tables
      done`,
    routed: sh`
      for version in 4 6; do
        switches=/proc/sys/net/ipv$version/conf
        [ $version = 4 ] && switch=$switches/${bridge}/forwarding || switch=$switches/all/forwarding
        if grep -qsx 1 "$switch"; then ip -$version route show dev ${bridge} 2>/dev/null; fi
      done | grep -v '^fe80:' || true`,
    uplinks: sh`
      for port in ${folder}/lower_*; do [ ! -e "$port" ] || [ -e "$port/tun_flags" ] || echo "$port"; done`,
  })

  if (printed.missing !== '') {
    return unenforced(
      'The node lacks ebtables or iptables, without which no server can start. On Debian or Ubuntu: apt install iptables',
    )
  }
  if (printed.unseen !== '') {
    return unenforced(
      "Servers' firewall rules have no effect until the node filters bridged traffic. Run, now and at each start: modprobe br_netfilter && sysctl net.bridge.bridge-nf-call-iptables=1 net.bridge.bridge-nf-call-ip6tables=1",
    )
  }
  if (printed.routed === '') return { isEnforced: true, warnings: [] }
  if (printed.uplinks === '') {
    return unenforced(
      `Servers' inbound firewall rules have no effect, because the node routes their traffic and libvirt filters only what is bridged. Add the node's uplink to the bridge "${bridge}".`,
    )
  }
  const warning = `What the node itself routes to the bridge "${bridge}" skips servers' inbound firewall rules, and a neighbour can use that. Unless the node must route, turn IP forwarding off.`
  return { isEnforced: true, warnings: [warning] }
}

function unenforced(warning: string): Enforcement {
  return { isEnforced: false, warnings: [warning] }
}
