import type { Connection, Driver } from '../driver.ts'
import { adoptionOf } from './adoption/index.ts'
import { backupDriver } from './backups.ts'
import { Client } from './client.ts'
import { assertCloudInitApplies, guestEdits, hardwareEdits } from './config-edits.ts'
import { consolePassesOf } from './console-passes.ts'
import { consolesOf } from './consoles.ts'
import { downloadDriver } from './downloads.ts'
import { discoveryOf } from './discovery/index.ts'
import { firewallOf } from './firewall/index.ts'
import { currentStatus, findConfig, machineOf } from './lookup.ts'
import { mediaDriver } from './media.ts'
import { migrationOf } from './migration/index.ts'
import { setPassword } from './password.ts'
import { hasPendingChanges } from './pending.ts'
import { power } from './power.ts'
import { clone, destroy, editConfig, growDisk } from './provisioning.ts'
import { readingOf, survey } from './readings.ts'
import { identify, report } from './report.ts'
import { snapshotsOf } from './snapshots.ts'
import { statisticsOf } from './statistics.ts'
import { taskLog } from './task-log.ts'
import { cancelTask, findTask, stillRunning, taskStatus } from './tasks.ts'

export { tokenCommands } from './discovery/commands.ts'
export { readCertificate } from './tls.ts'

export function createProxmoxDriver(connection: Connection): Driver {
  const client = new Client(connection)
  return {
    capabilities: {
      powerActions: ['start', 'restart', 'shutdown', 'kill', 'reset', 'suspend', 'resume'],
    },

    consoles: consolesOf(client),
    adoption: adoptionOf(client),
    passes: consolePassesOf(client),
    discovery: discoveryOf(client),
    media: mediaDriver(client),
    migration: migrationOf(client),
    downloads: downloadDriver(client),
    firewall: firewallOf(client),
    snapshots: snapshotsOf(client),
    statistics: statisticsOf(client),

    backups: backupDriver(client),

    identify: () => identify(client),
    report: () => report(client),
    limitations: () => Promise.resolve([]),
    survey: () => survey(client),

    async inspect(vmid) {
      const config = await findConfig(client, vmid)
      return config && machineOf(vmid, config)
    },
    read: async (vmid) => readingOf(await currentStatus(client, vmid)),
    hasPendingChanges: (vmid) => hasPendingChanges(client, vmid),

    clone: (templateVmid, target, hostname) => clone(client, templateVmid, target, hostname),
    setHardware: (machine, hardware) =>
      editConfig(client, machine, (config) => hardwareEdits(config, hardware)),
    growDisk: (machine, bytes, diskId) => growDisk(client, machine, bytes, diskId),
    setGuest: (machine, guest) =>
      editConfig(client, machine, (config) => guestEdits(config, guest), assertCloudInitApplies),
    setPassword: (machine, password) => setPassword(client, machine, password),
    power: (machine, action) => power(client, machine, action),
    destroy: (machine) => destroy(client, machine),

    taskStatus: (task) => taskStatus(client, task),
    stillRunning: (tasks) => stillRunning(client, tasks),
    findTask: (kind, vmid, since) => findTask(client, kind, vmid, since),
    cancelTask: (task) => cancelTask(client, task),
    taskLog: (task) => taskLog(client, task),

    close: () => client.close(),
  }
}
