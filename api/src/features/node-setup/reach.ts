/** Finds each member an address of its own, so that it stays reachable while another is down. */

import type { NodeAddress } from '@berth/contracts'
import type { FoundMember } from '../../drivers/discovery.ts'
import { DriverError } from '../../drivers/driver.ts'
import { readCertificate } from '../../drivers/proxmox/index.ts'
import type { Reach } from './access.ts'

/** Short, because a cluster's inner addresses often lead nowhere from outside. */
const GUESS_MS = 3000

/** Null if none of the likely addresses is the member's. No token is sent to any of them. */
export async function findReach(
  member: FoundMember,
  entry: Reach,
  entryName: string | undefined,
): Promise<Reach | null> {
  const [label, ...domain] = entry.host.split('.')
  // A name first: a certificate from an authority holds for that, and needs no new pin when renewed.
  const sibling =
    label === entryName?.toLowerCase() ? [member.name.toLowerCase(), ...domain].join('.') : null
  const guesses = [sibling, member.ip].flatMap((host) => (host ? [{ host, port: entry.port }] : []))
  const found = await Promise.all(
    guesses.map((address) =>
      reachAt(member, address, GUESS_MS).catch((error: unknown) => {
        if (error instanceof DriverError) return null
        throw error
      }),
    ),
  )
  return found.find((reach) => reach !== null) ?? null
}

/** Null if the address shows another certificate than the one that the cluster vouches for. */
export async function reachAt(
  member: FoundMember,
  { host, port }: NodeAddress,
  deadlineMs: number,
): Promise<Reach | null> {
  const { fingerprint, trusted } = await readCertificate(host, port, deadlineMs)
  if (fingerprint !== member.fingerprint) return null
  return { host, port, fingerprint: trusted ? null : fingerprint }
}
