/** From what is typed or pasted into the form that adds addresses, to what the API takes. */

import { addAddresses, addSubnets, type Field, ipAddress } from '@berth/contracts'
import { BITS, formatIp, netmaskLength, parseIp, subnetAround } from '@berth/contracts/ip'
import * as v from 'valibot'

const DASH = /[-–—]/

const typed = v.object({
  kind: v.picklist(['one', 'range', 'subnets']),
  address: v.string(),
  starting_address: v.string(),
  ending_address: v.string(),
  cidr: v.string(),
  subnet_cidr: v.string(),
  gateway: v.string(),
  mac_address: v.string(),
})
export type AddressDraft = v.InferOutput<typeof typed>

export const BLANK: AddressDraft = {
  kind: 'one',
  address: '',
  starting_address: '',
  ending_address: '',
  cidr: '',
  subnet_cidr: '64',
  gateway: '',
  mac_address: '',
}

const { cidr, gateway, mac_address } = addAddresses.body.entries
const single = v.object({ address: ipAddress(), cidr, gateway, mac_address })
const range = v.object({
  starting_address: ipAddress(),
  ending_address: ipAddress(),
  cidr,
  gateway,
})

const complete = v.variant('kind', [
  v.object({ kind: v.literal('one'), ...single.entries }),
  v.object({ kind: v.literal('range'), ...range.entries }),
  v.object({ kind: v.literal('subnets'), ...addSubnets.body.entries }),
])

/** Checks only the fields that are on screen. */
export const draftSchema: Field<AddressDraft, unknown> = v.pipe(
  typed,
  v.transform((draft): v.InferInput<typeof complete> => tidy(draft)),
  complete,
)

export function singleFrom(draft: AddressDraft): v.InferInput<typeof single> {
  return pick(draft, 'address', 'cidr', 'gateway', 'mac_address')
}

export function rangeFrom(draft: AddressDraft): v.InferInput<typeof addAddresses.body> {
  return {
    is_bulk_action: true,
    ...pick(draft, 'starting_address', 'ending_address', 'cidr', 'gateway'),
  }
}

export function subnetsFrom(draft: AddressDraft): v.InferInput<typeof addSubnets.body> {
  return pick(draft, 'address', 'cidr', 'subnet_cidr', 'gateway')
}

function pick<Name extends keyof AddressDraft>(
  draft: AddressDraft,
  ...names: Name[]
): Pick<AddressDraft, Name> {
  const tidied = tidy(draft)
  return Object.fromEntries(names.map((name) => [name, tidied[name]])) as Pick<AddressDraft, Name>
}

/** Moves the prefix of `192.0.2.10/24` to its own field, and spells a subnet out as a range. */
export function tidy(written: AddressDraft): AddressDraft {
  const draft = meansMany(written)
    ? { ...written, kind: 'range' as const, starting_address: written.address, ending_address: '' }
    : written
  const router = split(draft.gateway)
  const rest = {
    ...draft,
    gateway: router.address,
    cidr: bare(draft.cidr),
    subnet_cidr: bare(draft.subnet_cidr),
  }
  if (draft.kind !== 'range') {
    const { address, prefix } = split(draft.address)
    return { ...rest, address, cidr: prefix || rest.cidr || router.prefix }
  }
  const [from = '', to = draft.ending_address] = draft.starting_address.split(DASH, 2)
  const first = split(from)
  const last = split(to)
  return {
    ...rest,
    starting_address: first.address,
    ending_address: endOfRange(first, last),
    cidr: first.prefix || last.prefix || rest.cidr || router.prefix,
  }
}

/** A range or an IPv4 subnet, in the field for one address, which could only refuse it. */
function meansMany({ kind, address }: AddressDraft): boolean {
  if (kind !== 'one') return false
  const ends = address.split(DASH).map(split)
  if (ends.length === 2) return ends.every((end) => parseIp(end.address))
  const parts = split(address)
  return (
    parseIp(parts.address)?.family === 'ipv4' &&
    Number(parts.prefix) < 31 &&
    endOfSubnet(parts) !== ''
  )
}

interface Parts {
  address: string
  /** Blank if there is none. */
  prefix: string
}

function bare(prefix: string): string {
  const text = prefix.normalize('NFKC').trim().replace(/^\//, '')
  return String(netmaskLength(text) || text)
}

function split(written: string): Parts {
  const text = written.normalize('NFKC')
  const [, address = text, prefix = ''] = /^([^/]*)\/\s*([\d.]+)\s*$/.exec(text) ?? []
  return { address: address.trim(), prefix: bare(prefix) }
}

/** A subnet replaces an end that lies before it, which an earlier subnet has left behind. */
function endOfRange(first: Parts, last: Parts): string {
  const [from, to] = [parseIp(first.address), parseIp(last.address)]
  const isLeftOver = from !== null && to !== null && to.value < from.value
  return (isLeftOver && endOfSubnet(first)) || last.address || endOfSubnet(first)
}

/** Blank unless the parts name a subnet by its first address. */
function endOfSubnet({ address, prefix }: Parts): string {
  const ip = parseIp(address)
  if (!ip || !/^\d+$/.test(prefix) || Number(prefix) > BITS[ip.family]) return ''
  const [first, last] = subnetAround(ip, Number(prefix))
  return first.value === ip.value ? formatIp(last) : ''
}
