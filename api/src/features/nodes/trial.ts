import type { Driver } from '../../drivers/driver.ts'
import { readCertificate } from '../../drivers/proxmox/index.ts'
import { type DriverOptions, type NodeSettings, withDriver } from './settings.ts'

/** Calls a node with settings that are not saved yet. */
export async function withTrialDriver<T>(
  settings: NodeSettings,
  options: DriverOptions,
  work: (driver: Driver) => Promise<T>,
): Promise<T> {
  return withDriver(await pinned(settings, options), options, work)
}

/** Without verification or a pin, it takes the certificate on show, as first contact would. */
async function pinned(settings: NodeSettings, options: DriverOptions): Promise<NodeSettings> {
  if (settings.driver === 'libvirt' || settings.verify_tls || settings.tls_fingerprint) {
    return settings
  }
  const { fingerprint } = await readCertificate(settings.fqdn, settings.port, options.deadlineMs)
  return { ...settings, tls_fingerprint: fingerprint }
}
