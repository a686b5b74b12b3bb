import type { Coterm } from '@berth/contracts'

export function addressOf({ fqdn, port }: Coterm): string {
  return `${fqdn}:${port}`
}
