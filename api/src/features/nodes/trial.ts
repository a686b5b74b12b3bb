/** Calling a node with settings that are not saved yet. */

import type { Parsed, testNodeConnection } from '@berth/contracts'
import type { Driver } from '../../drivers/driver.ts'
import { createProxmoxDriver, readCertificate } from '../../drivers/proxmox/index.ts'
import { invalid } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import type { NodeRow } from './store.ts'

export type TrialSettings = Omit<
  Parsed<typeof testNodeConnection, 'body'>,
  'node_id' | 'secret'
> & {
  secret: string
}

type Address = Pick<TrialSettings, 'fqdn' | 'port'>
type Trust = Pick<TrialSettings, 'fqdn' | 'port' | 'verify_tls' | 'tls_fingerprint'>

export function sameAddress(a: Address, b: Address): boolean {
  return a.fqdn === b.fqdn && a.port === b.port
}

/** Or any admin, or any token, could read a node's secret at an address of their own. */
export function secretAfterEdit(
  { installation }: Services,
  edited: Address & { secret: string | null },
  saved: NodeRow,
): string {
  if (edited.secret !== null) return edited.secret
  if (sameAddress(saved, edited)) return installation.vault.open(saved.sealed_secret)
  throw invalid(
    'secret',
    'Enter the secret again: the stored one is never sent to another address.',
  )
}

/** A blank fingerprint keeps the stored pin, unless the node's address changes. */
export function pinAfterEdit(edited: Trust, saved: Trust | null): string | null {
  if (edited.verify_tls) return null
  return (
    edited.tls_fingerprint ?? (saved && sameAddress(saved, edited) ? saved.tls_fingerprint : null)
  )
}

/** Without verification or a pin, it takes the certificate on show, as first contact would. */
export async function withTrialDriver<T>(
  { fqdn, port, verify_tls, tls_fingerprint, ...settings }: TrialSettings,
  deadlineMs: number,
  work: (driver: Driver) => Promise<T>,
): Promise<T> {
  const fingerprint = verify_tls
    ? null
    : (tls_fingerprint ?? (await readCertificate(fqdn, port, deadlineMs)).fingerprint)
  const driver = createProxmoxDriver({
    host: fqdn,
    port,
    nodeName: settings.cluster,
    tokenId: settings.token_id,
    secret: settings.secret,
    fingerprint,
    vmStorage: settings.vm_storage,
    backupStorage: settings.backup_storage,
    isoStorage: settings.iso_storage,
    bridge: settings.network,
    deadlineMs,
  })
  try {
    return await work(driver)
  } finally {
    await driver.close()
  }
}
