import { type Driver, DriverError } from '../driver.ts'
import { adoptionOf } from './adoption/index.ts'
import { backupDriver } from './backups/index.ts'
import type { LibvirtConnection } from './connection.ts'
import { openConsole } from './consoles.ts'
import { discoveryOf } from './discovery/index.ts'
import { downloadDriver } from './downloads/index.ts'
import { firewallOf } from './firewall/index.ts'
import { hasPendingChanges, setHardware } from './hardware.ts'
import { Host } from './host.ts'
import { inspect } from './inspect.ts'
import { limitationsOf, NO_COTERM } from './limitations.ts'
import { migrationOf } from './migration/index.ts'
import { mediaDriver } from './media/index.ts'
import { power } from './power.ts'
import { clone, destroy, growDisk } from './provisioning.ts'
import { Readings } from './readings.ts'
import { report } from './report.ts'
import { setGuest, setPassword } from './seed/index.ts'
import { snapshotDriver } from './snapshots.ts'
import { statisticsOf } from './statistics.ts'
import { cancelTask, findTask, stillRunning, taskLog, taskStatus } from './tasks.ts'
import { versionOf } from './version.ts'

export { makeKeyPair, publicKeyOf } from './shell/keys.ts'
export { readHostKey } from './shell/ssh.ts'

export function createLibvirtDriver(connection: LibvirtConnection): Driver {
  const host = new Host(connection)
  const readings = new Readings(host)
  return {
    capabilities: {
      powerActions: ['start', 'restart', 'shutdown', 'kill', 'reset', 'suspend', 'resume'],
    },

    adoption: adoptionOf(host),

    firewall: firewallOf(host),

    snapshots: snapshotDriver(host),

    backups: backupDriver(host),

    media: mediaDriver(host),

    downloads: downloadDriver(host),

    discovery: discoveryOf(host),

    statistics: statisticsOf(host),

    migration: migrationOf(host),
    consoles: { open: (machine, kind) => openConsole(host, machine, kind) },
    passes: {
      grant: () => Promise.reject(new DriverError('refused', NO_COTERM.reason)),
      revoke: () => Promise.resolve(),
      problems: () => Promise.resolve([NO_COTERM.reason]),
    },

    identify: async () => ({ version: await versionOf(host), simulated: false }),
    report: () => report(host),
    limitations: () => limitationsOf(host),
    survey: () => readings.survey(),

    inspect: (vmid) => inspect(host, vmid),
    read: (vmid) => readings.read(vmid),
    hasPendingChanges: (vmid) => hasPendingChanges(host, vmid),

    clone: (templateVmid, target, hostname) => clone(host, templateVmid, target, hostname),
    setHardware: (machine, hardware) => setHardware(host, machine, hardware),
    growDisk: (machine, bytes, diskId) => growDisk(host, machine, bytes, diskId),
    setGuest: (machine, guest) => setGuest(host, machine, guest),
    setPassword: (machine, password) => setPassword(host, machine, password),
    power: (machine, action) => power(host, machine, action),
    destroy: (machine) => destroy(host, machine),

    taskStatus: (task) => taskStatus(host, task),
    stillRunning: (tasks) => stillRunning(host, tasks),
    findTask: (kind, vmid, since) => findTask(host, kind, vmid, since),
    cancelTask: (task) => cancelTask(host, task),
    taskLog: (task) => taskLog(host, task),

    close: () => Promise.resolve(host.close()),
  }
}
