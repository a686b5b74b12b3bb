/** Ethernet frames, byte by byte, so that a test can send what no well-behaved guest would. */

import { parseIp } from '@berth/contracts/ip'

export interface FramePlan {
  protocol: 'tcp' | 'udp' | 'icmp' | 'arp'
  source: string
  destination: string
  port?: number
  sourcePort?: number
  /** Of TCP: the second packet of a connection, not its first. */
  isReply?: boolean
  /** An echo request, unless given. */
  icmpType?: number
  /** The address that a neighbour solicitation asks for, or that an advertisement claims. */
  target?: string
  /** The sender's MAC inside ARP, if that is not the frame's. */
  claimedMac?: string
  vlan?: number
}

const hex = (text: string) => Buffer.from(text.replace(/[: ]/g, ''), 'hex')
const short = (value: number) => Buffer.of(value >> 8, value & 255)

function addressBytes(text: string) {
  const { family, value } = parseIp(text)!
  return hex(value.toString(16).padStart(family === 'ipv4' ? 8 : 32, '0'))
}

/** The frame ends in `label`, whose length must be even. */
export function frameOf(plan: FramePlan, macs: { from: string; to: string }, label: Buffer) {
  const tag = plan.vlan === undefined ? [] : [hex('8100'), short(plan.vlan)]
  const content = plan.protocol === 'arp' ? arp(plan, macs.from, label) : ip(plan, label)
  return Buffer.concat([hex(macs.to), hex(macs.from), ...tag, ...content])
}

function arp({ source, destination, claimedMac }: FramePlan, mac: string, label: Buffer) {
  const sender = [hex(claimedMac ?? mac), addressBytes(source)]
  return [
    hex('0806 0001 0800 06 04 0001'),
    ...sender,
    Buffer.alloc(6),
    addressBytes(destination),
    label,
  ]
}

function ip(plan: FramePlan, label: Buffer) {
  const addresses = Buffer.concat([addressBytes(plan.source), addressBytes(plan.destination)])
  const isIpv6 = addresses.length === 32
  const { number, parts, checksumAt } = segmentOf(plan, isIpv6, label)
  const segment = Buffer.concat([...parts, label])
  const pseudoHeader = number === 1 ? [] : [addresses, short(number), short(segment.length)]
  segment.writeUInt16BE(checksum(...pseudoHeader, segment) || 0xffff, checksumAt)
  if (isIpv6) {
    return [hex('86dd 60000000'), short(segment.length), Buffer.of(number, 255), addresses, segment]
  }
  const fields = [hex('4500'), short(20 + segment.length), hex('0000 4000 40'), Buffer.of(number)]
  return [hex('0800'), ...fields, short(checksum(...fields, addresses)), addresses, segment]
}

function segmentOf(plan: FramePlan, isIpv6: boolean, label: Buffer) {
  // No two packets of a test pass for one connection, unless it says so.
  const sourcePort = short(plan.sourcePort ?? 0x8000 | label.readUInt16BE(label.length - 2))
  const ports = [sourcePort, short(plan.port ?? 0)]
  if (plan.protocol === 'udp') {
    return { number: 17, checksumAt: 6, parts: [...ports, short(8 + label.length), short(0)] }
  }
  if (plan.protocol === 'tcp') {
    const rest = plan.isReply ? '00000001 5012' : '00000000 5002'
    return { number: 6, checksumAt: 16, parts: [...ports, hex(`00000000 ${rest} ffff 00000000`)] }
  }
  const head = Buffer.of(plan.icmpType ?? (isIpv6 ? 128 : 8), 0, 0, 0)
  const body = plan.target ? [Buffer.alloc(4), addressBytes(plan.target)] : [sourcePort, short(0)]
  return { number: isIpv6 ? 58 : 1, checksumAt: 2, parts: [head, ...body] }
}

function checksum(...parts: Buffer[]) {
  const bytes = Buffer.concat(parts)
  let sum = 0
  for (let at = 0; at < bytes.length; at += 2) sum += bytes.readUInt16BE(at)
  return 0xffff - (sum % 0xffff || 0xffff)
}
