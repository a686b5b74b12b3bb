import {
  type ConnectionTest,
  type Parsed,
  REQUIRED,
  type testNodeConnection,
} from '@berth/contracts'
import { type Certificate, DriverError } from '../../drivers/driver.ts'
import { readCertificate } from '../../drivers/proxmox/index.ts'
import { invalid } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { nodeRow } from './store.ts'
import { pinAfterEdit, secretAfterEdit, withTrialDriver } from './trial.ts'

type Settings = Parsed<typeof testNodeConnection, 'body'>

/** Tries the settings as saving them would use them. What goes wrong is the answer, not an error. */
export async function testConnection(
  services: Services,
  settings: Settings,
): Promise<ConnectionTest> {
  const { db, timing } = services
  const saved = settings.node_id === null ? null : await nodeRow(db, settings.node_id)
  const secret = saved ? secretAfterEdit(services, settings, saved) : settings.secret
  if (secret === null) throw invalid('secret', REQUIRED)

  let certificate: Certificate | null = null
  try {
    certificate = await readCertificate(settings.fqdn, settings.port, timing.nodeRequest)
    const trial = { ...settings, secret, tls_fingerprint: pinAfterEdit(settings, saved) }
    const cotermId = settings.coterm_id === undefined ? saved?.coterm_id : settings.coterm_id
    const report = await withTrialDriver(trial, timing.nodeRequest, async (driver) => {
      const found = await driver.report()
      if (cotermId) found.problems.push(...(await driver.passes.problems()))
      return found
    })
    const { version, simulated, problems, warnings, memoryBytes: memory, diskBytes: disk } = report
    return { connected: true, version, simulated, memory, disk, certificate, problems, warnings }
  } catch (error) {
    if (!(error instanceof DriverError)) throw error
    const unknown = { version: null, simulated: false, memory: null, disk: null }
    return { connected: false, ...unknown, certificate, problems: [error.message], warnings: [] }
  }
}
