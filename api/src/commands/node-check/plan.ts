/** What a run will do, settled by reading alone. */

import { randomInt } from 'node:crypto'
import { downloadLink, GIB } from '@berth/contracts'
import { obstaclesIn } from '../../drivers/conformance/areas/host.ts'
import type { Area } from '../../drivers/conformance/check.ts'
import { AREAS } from '../../drivers/conformance/index.ts'
import type { Rig, Template } from '../../drivers/conformance/rig.ts'
import type { Driver } from '../../drivers/driver.ts'
import { MINUTE } from '../../durations.ts'
import { suggestTemplates } from '../../features/node-setup/suggestions.ts'
import { type DriverOptions, openDriver, withDriver } from '../../features/nodes/settings.ts'
import { StartupError } from '../../startup-error.ts'
import type { CheckFlags } from './arguments.ts'
import { noSuch, parsed } from './input.ts'
import type { Subjects } from './subjects.ts'

/** A cloud image under emulation takes minutes to boot, and a large one as long to copy. */
const PATIENCE = { taskMs: 30 * MINUTE, bootMs: 10 * MINUTE }
/** Berth counts up from 100, and the VMIDs that it derives for libvirt end below these. */
const SCRATCH_VMIDS = [990_000_000, 999_000_000] as const
/** No name in this domain ever resolves. */
const DEAD_LINK = 'https://berth-check.invalid/absent.iso'

export interface Plan extends Subjects {
  version: string
  simulated: boolean
  /** What lets servers run, but not as they should. */
  warnings: string[]
  template: Template & { name: string }
  rig: Rig
}

export function areasOf({ only }: CheckFlags): readonly Area[] {
  if (only === undefined) return AREAS
  const names = AREAS.map(({ name }) => name)
  const chosen: string[] = only.toLowerCase().match(/[^\s,]+/g) ?? [only]
  const unknown = chosen.find((name) => !names.includes(name))
  if (unknown !== undefined) throw noSuch('area', unknown, names)
  return AREAS.filter(({ name }) => chosen.includes(name))
}

export async function planFor(
  subjects: Subjects,
  options: DriverOptions,
  flags: CheckFlags,
): Promise<Plan> {
  const {
    node: { settings },
    moveTo,
  } = subjects
  const link = flags.isoUrl === undefined ? null : parsed('--iso-url', downloadLink(), flags.isoUrl)
  if (moveTo) await withDriver(moveTo.settings, options, (driver) => driver.identify())

  return withDriver(settings, options, async (driver) => {
    const { version, simulated, warnings } = await driver.report()
    const emulation = (await driver.limitations()).filter(
      ({ feature }) => feature === 'acceleration',
    )
    const template = await templateOn(driver, flags.template?.trim())
    const hostName =
      settings.driver === 'libvirt' ? (await driver.survey()).hosts[0]?.name : settings.cluster
    const rig: Rig = {
      connect: () => openDriver(settings, options),
      hostName: hostName ?? '',
      bridge: settings.network,
      isoStorage: settings.iso_storage,
      backupStorages: settings.backup_storage === null ? [] : [settings.backup_storage],
      templates: [template],
      firstVmid: randomInt(...SCRATCH_VMIDS),
      memoryBytes: GIB,
      hasGuestAgent: null,
      patience: PATIENCE,
      abilities: {},
    }
    if (link) rig.abilities.download = { link, expected: {}, deadLink: DEAD_LINK }
    if (moveTo) {
      const { vm_storage, network } = moveTo.settings
      rig.abilities.secondNode = {
        connect: ({ vmStorage = vm_storage, bridge = network } = {}) =>
          openDriver({ ...moveTo.settings, vm_storage: vmStorage, network: bridge }, options),
      }
    }
    const notes = [...warnings, ...emulation.map(({ reason }) => reason)]
    return { ...subjects, version, simulated, warnings: notes, template, rig }
  })
}

/** Unless one is chosen, the smallest with Linux. */
async function templateOn(driver: Driver, chosen: string | undefined): Promise<Plan['template']> {
  const found = await driver.discovery.templates()
  const labels = found.map(({ vmid, name }) => `${vmid} (${name})`)
  const template =
    chosen === undefined
      ? found
          .filter(({ obstacle, isWindows }) => obstacle === null && !isWindows)
          .toSorted((a, b) => (a.diskBytes ?? 0) - (b.diskBytes ?? 0))[0]
      : found.find(({ vmid, name }) => chosen === String(vmid) || chosen === name)
  if (!template && chosen !== undefined) throw noSuch('template', chosen, labels)
  if (!template) {
    throw new StartupError(
      'The node has no Linux template with cloud-init. The guide at /docs/nodes says how to add one.',
    )
  }
  const { vmid, name, diskBytes, obstacle } = template
  if (obstacle || diskBytes === null) {
    throw new StartupError(
      `Template ${vmid} cannot be used. ${obstaclesIn(obstacle ? [obstacle] : [])}`,
    )
  }
  return { vmid, name, diskBytes, loginUser: suggestTemplates([template])[0]?.login_user ?? null }
}
