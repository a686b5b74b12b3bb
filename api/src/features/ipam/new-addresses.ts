/** Checks a request's fields against each other, and spells a range out only once its size is known. */

import { type addAddresses, type addSubnets, type Parsed, REQUIRED } from '@berth/contracts'
import {
  type Family,
  formatIp,
  type Ip,
  LARGEST_RANGE,
  parseIp,
  rangeSize,
  subnetAround,
  subnetCount,
  usableInRange,
  usableSubnets,
} from '@berth/contracts/ip'
import { invalid } from '../../http/refusals.ts'
import { withCommas } from '../../http/wording.ts'
import { type Entry, FAMILY_NAMES, type Fault, faultIn, mismatchIn } from './entry.ts'

export type AddressForm = Parsed<typeof addAddresses, 'body'>
export type SubnetForm = Parsed<typeof addSubnets, 'body'>

export interface NewAddresses {
  usable: Ip[]
  cidr: number
  gateway: Ip
  /** How many were asked for, skipped ones included. */
  asked: number
}

type SingleForm = Pick<AddressForm, 'type' | 'address' | 'cidr' | 'gateway'>

export function readSingle(form: SingleForm): Entry {
  const ip = ipIn('address', form.address, form.type)
  const entry = { ip, cidr: form.cidr, gateway: ipIn('gateway', form.gateway) }
  refuse(faultIn(entry))
  return entry
}

export function readNewAddresses(form: AddressForm): NewAddresses {
  if (form.is_bulk_action) return readRange(form)
  const { ip, cidr, gateway } = readSingle(form)
  return { usable: [ip], cidr, gateway, asked: 1 }
}

export function readSubnets({ cidr, subnet_cidr, ...form }: SubnetForm): NewAddresses {
  const block = ipIn('address', form.address)
  if (block.family !== 'ipv6') throw invalid('address', 'Must be an IPv6 block.')
  const gateway = ipIn('gateway', form.gateway)
  refuse(mismatchIn({ ip: block, cidr, gateway }))
  const [first] = subnetAround(block, cidr)
  if (first.value !== block.value) {
    throw invalid('address', `Must be the first address of its /${cidr}: ${formatIp(first)}.`)
  }
  if (subnet_cidr < cidr) throw invalid('subnet_cidr', `Must be at least the block's ${cidr}.`)
  const size = subnetCount(cidr, subnet_cidr)
  if (size > LARGEST_RANGE) {
    const problem = `A block is cut into at most ${withCommas(LARGEST_RANGE)} subnets; this makes ${withCommas(size)}.`
    throw invalid('subnet_cidr', problem)
  }
  const usable = usableSubnets(block, cidr, subnet_cidr, gateway)
  return { usable, cidr: subnet_cidr, gateway, asked: Number(size) }
}

function readRange({ cidr, ...form }: AddressForm): NewAddresses {
  const first = ipIn('starting_address', form.starting_address, form.type)
  const gateway = ipIn('gateway', form.gateway)
  refuse(mismatchIn({ ip: first, cidr, gateway }))
  const last = ipIn('ending_address', form.ending_address)
  if (last.family !== first.family) {
    throw invalid('ending_address', `Must be an ${FAMILY_NAMES[first.family]} address too.`)
  }
  const size = rangeSize(first, last)
  if (size < 1n) throw invalid('ending_address', 'Must not come before the first address.')
  if (size > LARGEST_RANGE) {
    const problem = `A range holds at most ${withCommas(LARGEST_RANGE)} addresses; this has ${withCommas(size)}.`
    throw invalid('ending_address', problem)
  }
  if (form.mac_address !== null) throw invalid('mac_address', 'A range cannot have a MAC address.')
  return { usable: usableInRange(first, last, cidr, gateway), cidr, gateway, asked: Number(size) }
}

function ipIn(field: string, text: string | null, type: Family | null = null): Ip {
  if (text === null) throw invalid(field, REQUIRED)
  const ip = parseIp(text)
  if (!ip) throw invalid(field, 'Must be an IPv4 or IPv6 address.')
  if (type === null || type === ip.family) return ip
  throw invalid(field, `This is an ${FAMILY_NAMES[ip.family]} address, but the type is ${type}.`)
}

function refuse(fault: Fault | null): void {
  if (fault) throw invalid(fault.field, fault.problem)
}
