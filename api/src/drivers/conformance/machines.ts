/** Making and removing the suite's own VMs. */

import { randomBytes, randomUUID } from 'node:crypto'
import {
  type Driver,
  type Guest,
  type Hardware,
  type MachineRef,
  noneIfElsewhere,
} from '../driver.ts'
import type { Rig, Template } from './rig.ts'
import type { Tasks } from './tasks.ts'
import { gaveUpOn, lookFor } from './waiting.ts'

export const MIB = 2 ** 20
export const HOSTNAME = 'berth-check'

/** The suite's tasks have ended by then, so only one whose reply was lost can hold a lock. */
const LOCK_PATIENCE_MS = 120_000

/** From a range that is set aside for documentation, so no real network has it. */
const ADDRESS = { address: '203.0.113.254', prefix: 30, gateway: '203.0.113.253' }

/** With a marker that no VM carries yet. */
export function refTo(vmid: number, installationId: string = randomUUID()): MachineRef {
  return { vmid, marker: { installationId, serverUuid: randomUUID(), vmid } }
}

export function hardwareOn({ bridge, memoryBytes }: Rig, changes?: Partial<Hardware>): Hardware {
  const adapter = { bridge, vlan: null, macAddress: null }
  return { cores: 1, memoryBytes, startsWithHost: false, ...adapter, ...changes }
}

export function guestOf({ loginUser }: Template): Guest & { loginUser: string; password: string } {
  return {
    hostname: HOSTNAME,
    loginUser: loginUser ?? 'root',
    password: newPassword(),
    sshKeys: [],
    nameservers: [ADDRESS.gateway],
    ipv4: ADDRESS,
    ipv6: null,
  }
}

/** It has what a shell, a form or YAML would trip over. */
export function newPassword(): string {
  return `${randomBytes(12).toString('hex')}~\` &+%'"`
}

export function newMacAddress(): string {
  return ['02', ...Array.from(randomBytes(5), (byte) => byte.toString(16).padStart(2, '0'))].join(
    ':',
  )
}

/** Only a VM whose marker is of that installation. One that is elsewhere counts as removed. */
export async function removeMachine(
  { driver, tasks }: { driver: Driver; tasks: Tasks },
  { vmid, marker: { installationId } }: MachineRef,
): Promise<void> {
  const unlocked = await lookFor(async () => {
    const found = await driver.inspect(vmid).catch(noneIfElsewhere)
    return !found?.lock && { found }
  }, LOCK_PATIENCE_MS)
  if (!unlocked) throw gaveUpOn('its lock to be lifted', LOCK_PATIENCE_MS)
  if (!unlocked.found) return
  const { marker } = unlocked.found
  if (marker?.installationId !== installationId) {
    throw new Error("It does not carry the check's marker, so it was left alone.")
  }
  const patient = tasks.uninterrupted()
  const killing = await driver.power({ vmid, marker }, 'kill')
  if (killing) await patient.finish('kill', killing)
  await patient.finish('destroy', driver.destroy({ vmid, marker }))
}
