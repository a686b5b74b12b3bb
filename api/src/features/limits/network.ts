import { formatIp, parseIp, subnetAround } from '@berth/contracts/ip'

/** What a provider gives one subscriber at the least. */
const SUBSCRIBER_PREFIX = 64
/** As a dual-stack socket reports IPv4, or with the port that some proxies add. */
const IPV4 = /^(?:::ffff:)?(\d+\.\d+\.\d+\.\d+)(?::\d+)?$/i

/** What a limit "by address" counts: an IPv4 address, or the /64 around an IPv6 one. */
export function networkOf(address: string): string {
  const ipv4 = IPV4.exec(address)?.[1]
  if (ipv4) return ipv4
  const ip = parseIp(address.replace(/^\[|[\]%].*$/g, ''))
  if (!ip) return 'unknown'
  const [first] = subnetAround(ip, SUBSCRIBER_PREFIX)
  return `${formatIp(first)}/${SUBSCRIBER_PREFIX}`
}
