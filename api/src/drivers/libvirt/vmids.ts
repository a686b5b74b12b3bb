/** libvirt has no VMIDs, so they come from what does not change: a domain's name, or its UUID. */

import { createHash } from 'node:crypto'

const FIRST_FROM_A_UUID = 500_000_000
const UUID_DIGITS = 7
const FIRST_FROM_A_FILE = 800_000_000

/** Of a domain that Berth makes, and of its filter. Its files' names start with it. */
export function nameFor(vmid: number): string {
  return `berth-${vmid}`
}

export function vmidOfDomain({ name, uuid }: { name: string; uuid: string }): number {
  const own = /^berth-([1-9]\d{2,8})$/.exec(name)?.[1]
  // The last digits, since UUIDs that were counted up by hand share their first.
  return own ? Number(own) : FIRST_FROM_A_UUID + Number.parseInt(uuid.slice(-UUID_DIGITS), 16)
}

export function mayComeFromUuid(vmid: number): boolean {
  return vmid >= FIRST_FROM_A_UUID && vmid < FIRST_FROM_A_UUID + 16 ** UUID_DIGITS
}

/** `9000-debian.qcow2` is 9000. A name without such a number has the same VMID on every node. */
export function vmidOfImage(fileName: string): number {
  const chosen = /^([1-9]\d{2,8})[-_]/.exec(fileName)?.[1]
  if (chosen) return Number(chosen)
  return FIRST_FROM_A_FILE + (createHash('sha256').update(fileName).digest().readUInt32BE() % 1e8)
}
