/** What every driver must tell of a hypervisor before it becomes a node. */
import { expect, test } from 'vitest'
import { proxmoxRig } from './proxmox/testing/rig.ts'
import { cloned, type Rig } from './testing/rig.ts'

const RIGS: [string, () => Promise<Rig>][] = [
  ['Proxmox VE 8, simulated', () => proxmoxRig({ version: 8, pace: 0 })],
  ['Proxmox VE 9, simulated', () => proxmoxRig({ version: 9, pace: 0 })],
]

test.each(RIGS)(
  '%s: a lone node offers its storages, bridge and templates',
  async (_, startRig) => {
    const rig = await startRig()
    const { discovery } = rig.driver
    await cloned(rig)
    const templates = rig.templates.map(({ vmid, diskBytes }) => ({
      vmid,
      diskBytes,
      obstacle: null,
    }))

    expect(await discovery.identity()).toBeNull()
    expect(await discovery.templates()).toMatchObject(templates)
    const { members } = await discovery.cluster()
    expect(members).toMatchObject([{ isEntry: true, machines: 1, templates, findings: [] }])
    expect(members[0].bridges).toContain(rig.bridge)
    expect(members[0].storages.find(({ id }) => id === rig.isoStorage).holds).toContain('isos')
  },
)
