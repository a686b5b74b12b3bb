/**
 * The lab's two segments are bridges in the visitor's namespace. On one, this machine and the nodes
 * reach each other. The other joins the nodes' bridges, and only the visitor is on it with the guests.
 */

import { randomInt } from 'node:crypto'
import { run } from './run.ts'
import type { Sandbox } from './sandbox.ts'

/** The same in every lab, since nothing routes to them. The visitor has the gateways' addresses. */
export const GUEST_NETWORK = {
  ipv4: { gateway: '192.0.2.1', prefix: 24 },
  ipv6: { gateway: '2001:db8::1', prefix: 64 },
} as const

/** 198.18.0.0/15, which is set aside for tests of networks, has this many of 256 addresses. */
const SUBNETS = 512
const ATTEMPTS = 20

export interface Network {
  /** This machine, as the nodes reach it. */
  hostAddress: string
  nodeAddress: (index: number) => string
  /** Gives the node `eth0` with its address, and `uplink` for its bridge. */
  connect: (node: Sandbox, index: number) => Promise<void>
}

export async function buildNetwork(visitor: Sandbox): Promise<Network> {
  const { ipv4, ipv6 } = GUEST_NETWORK
  const subnet = await claimSubnet(visitor)
  await visitor.run(`ip -batch - <<END
link set lo up
link add nodes up type bridge
link set machine master nodes up
link add guests address 02:00:00:00:00:01 up type bridge mcast_snooping 0
address add ${ipv4.gateway}/${ipv4.prefix} dev guests
address add ${ipv6.gateway}/${ipv6.prefix} dev guests nodad
END
echo 0 >/proc/sys/net/ipv4/ip_forward`)

  const nodeAddress = (index: number): string => `${subnet}.${11 + index}`
  return {
    hostAddress: `${subnet}.1`,
    nodeAddress,
    async connect(node, index) {
      await ip(
        `link add eth0 netns ${node.pid} type veth peer node${index} netns ${visitor.pid}`,
        `link add uplink netns ${node.pid} type veth peer guests${index} netns ${visitor.pid}`,
      )
      await visitor.run(`ip link set node${index} master nodes up
        ip link set guests${index} master guests up`)
      await node.run(`ip address add ${nodeAddress(index)}/24 dev eth0; ip link set eth0 up`)
    },
  }
}

/** The link to this machine is named after its subnet, so two labs cannot take the same one. */
async function claimSubnet(visitor: Sandbox): Promise<string> {
  let failure: unknown
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const number = randomInt(SUBNETS)
    const subnet = `198.${18 + (number >> 8)}.${number & 255}`
    const link = `berthlab${number}`
    if (await ip(`route show root ${subnet}.0/24`)) continue
    try {
      await ip(
        `link add ${link} type veth peer machine netns ${visitor.pid}`,
        `link set ${link} addrgenmode none`,
        `address add ${subnet}.1/24 dev ${link}`,
        `link set ${link} up`,
      )
      return subnet
    } catch (error) {
      failure = error
    }
  }
  throw new Error('The lab found no free subnet in 198.18.0.0/15.', { cause: failure })
}

function ip(...commands: string[]): Promise<string> {
  return run(['ip', '-batch', '-'], `${commands.join('\n')}\n`)
}
