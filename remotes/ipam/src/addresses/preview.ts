import {
  BITS,
  type Ip,
  isWholeSubnet,
  LARGEST_RANGE,
  parseIp,
  rangeSize,
  subnetCount,
  usableInRange,
  usableSubnets,
} from '@berth/contracts/ip'
import { type AddressDraft, tidy } from './draft.ts'

export type Preview =
  | { kind: 'subnet' | 'mixed' | 'descending' }
  | { kind: 'tooLarge' | 'tooManySubnets'; size: bigint }
  | { kind: 'count' | 'subnets'; count: number; skipped: number }

/** What adding the draft would do. Null while there is nothing to say. */
export function previewOf(typed: AddressDraft): Preview | null {
  const draft = tidy(typed)
  if (draft.kind === 'subnets') return previewOfSubnets(draft)
  if (draft.kind === 'one') {
    const ip = parseIp(draft.address)
    return ip && isWholeSubnet(ip, prefixFor(ip, draft.cidr)) ? { kind: 'subnet' } : null
  }

  const first = parseIp(draft.starting_address)
  const last = parseIp(draft.ending_address)
  if (!first || !last) return null
  if (first.family !== last.family) return { kind: 'mixed' }
  const size = rangeSize(first, last)
  if (size < 1n) return { kind: 'descending' }
  if (size > LARGEST_RANGE) return { kind: 'tooLarge', size }

  const gateway = gatewayOf(draft, first)
  const count = usableInRange(first, last, prefixFor(first, draft.cidr), gateway).length
  return { kind: 'count', count, skipped: Number(size) - count }
}

function previewOfSubnets(draft: AddressDraft): Preview | null {
  const block = parseIp(draft.address)
  if (block?.family !== 'ipv6') return null
  const [blockPrefix, prefix] = [prefixFor(block, draft.cidr), prefixFor(block, draft.subnet_cidr)]
  if (!isWholeSubnet(block, blockPrefix) || prefix < blockPrefix || !isWholeSubnet(block, prefix))
    return null
  const size = subnetCount(blockPrefix, prefix)
  if (size > LARGEST_RANGE) return { kind: 'tooManySubnets', size }

  const count = usableSubnets(block, blockPrefix, prefix, gatewayOf(draft, block)).length
  return { kind: 'subnets', count, skipped: Number(size) - count }
}

/** Until one is typed, a value that no address has. */
function gatewayOf(draft: AddressDraft, { family }: Ip): Ip {
  return parseIp(draft.gateway) ?? { family, value: -1n }
}

/** Until a valid prefix is typed, the longest: it sets no address aside. */
function prefixFor({ family }: Ip, text: string): number {
  const prefix = /^\d+$/.test(text) ? Number(text) : 0
  return prefix >= 1 && prefix <= BITS[family] ? prefix : BITS[family]
}
