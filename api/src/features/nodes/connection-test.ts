import { type ConnectionTest, type Parsed, type testNodeConnection, whyNot } from '@berth/contracts'
import { DriverError } from '../../drivers/driver.ts'
import { readHostKey } from '../../drivers/libvirt/index.ts'
import { readCertificate } from '../../drivers/proxmox/index.ts'
import type { Services } from '../../services.ts'
import { accessAfter, sshAddressAfter } from './access.ts'
import { type NodeSettings, settingsOf } from './settings.ts'
import { nodeRow } from './store.ts'
import { withTrialDriver } from './trial.ts'

type Shown = Pick<ConnectionTest, 'certificate' | 'ssh_host_key'>

/** Tries the settings as saving them would use them. What goes wrong is the answer, not an error. */
export async function testConnection(
  services: Services,
  request: Parsed<typeof testNodeConnection, 'body'>,
): Promise<ConnectionTest> {
  const { db, installation, timing } = services
  const node = request.node_id === null ? null : await nodeRow(db, request.node_id)
  const saved = node && settingsOf(installation.vault, node)
  const cotermId = request.coterm_id === undefined ? node?.coterm_id : request.coterm_id

  const shown: Shown = { certificate: null, ssh_host_key: null }
  try {
    if (request.driver === 'libvirt' && request.via === 'ssh') {
      const { fqdn, port } = sshAddressAfter(request, saved)
      shown.ssh_host_key = (await readHostKey(fqdn, port, timing.nodeRequest)).fingerprint
      if (!request.ssh_host_key && !node?.ssh_host_key) {
        return failure(shown, 'Berth signs in only after you have accepted the host key.')
      }
    }
    const { vm_storage, backup_storage, iso_storage, network } = request
    const access = await accessAfter(services, request, saved)
    if (access.driver !== 'libvirt') {
      shown.certificate = await readCertificate(access.fqdn, access.port, timing.nodeRequest)
    }
    const settings = { ...access, vm_storage, backup_storage, iso_storage, network }
    return { ...shown, ...(await reportOn(services, settings, Boolean(cotermId))) }
  } catch (error) {
    if (!(error instanceof DriverError)) throw error
    return failure(shown, error.message)
  }
}

function reportOn(
  { drivers }: Services,
  settings: NodeSettings,
  hasCoterm: boolean,
): Promise<Omit<ConnectionTest, keyof Shown>> {
  return withTrialDriver(settings, drivers.options, async (driver) => {
    const { memoryBytes: memory, diskBytes: disk, ...report } = await driver.report()
    if (hasCoterm) {
      const obstacle = whyNot({ limitations: await driver.limitations() }, 'coterm')
      report.problems.push(...(obstacle ? [obstacle] : await driver.passes.problems()))
    }
    return { ...report, connected: true, memory, disk }
  })
}

function failure(shown: Shown, problem: string): ConnectionTest {
  const unknown = { version: null, simulated: false, memory: null, disk: null }
  return { connected: false, ...unknown, ...shown, problems: [problem], warnings: [] }
}
