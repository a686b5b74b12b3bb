import { networkList } from '@berth/contracts'
import { formatIp, parseIp } from '@berth/contracts/ip'
import * as v from 'valibot'
import type { FoundMachine } from '../../drivers/adoption.ts'

export interface UsedAddress {
  /** An address or a network, in canonical form. */
  span: string
  /** As far as cloud-init has them. */
  prefix: number | null
  gateway: string | null
}

/** What a VM's first adapter is known to send from: cloud-init's addresses, then its filter's. */
export function addressesUsedBy({ guest, filter }: FoundMachine): UsedAddress[] {
  const configured = [guest?.ipv4, guest?.ipv6].flatMap((found) => {
    if (!found || found === 'automatic') return []
    const gateway = found.gateway && canonical(found.gateway)
    return [{ span: canonical(found.address), prefix: found.prefix, gateway }]
  })
  const allowed = (filter.ownAddresses ?? [])
    .flatMap((entry) => {
      const network = v.safeParse(networkList(), entry)
      return network.success ? network.output : []
    })
    // Link-local addresses pass every filter.
    .filter((span) => !span.startsWith('fe80:') && configured.every((own) => own.span !== span))
    .map((span) => ({ span, prefix: null, gateway: null }))
  return [...configured, ...allowed]
}

export function canonical(address: string): string {
  const ip = parseIp(address)
  return ip ? formatIp(ip) : address
}
