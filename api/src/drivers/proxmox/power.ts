import {
  DriverError,
  type MachineRef,
  type Power,
  type PowerAction,
  type TaskId,
} from '../driver.ts'
import type { Client, Parameters } from './client.ts'
import { currentStatus, writableConfig } from './lookup.ts'
import { powerOf } from './readings.ts'
import { Upid } from './replies.ts'

type Command = 'start' | 'reboot' | 'shutdown' | 'stop' | 'reset' | 'suspend' | 'resume'

/** What each action sends in each state. Null is already done; an absent state cannot be done. */
const COMMANDS: Record<PowerAction, Partial<Record<Power, Command | null>>> = {
  start: { stopped: 'start', paused: 'resume', running: null },
  restart: { running: 'reboot' },
  shutdown: { running: 'shutdown', stopped: null },
  kill: { running: 'stop', paused: 'stop', stopped: null },
  reset: { running: 'reset', paused: 'reset' },
  suspend: { running: 'suspend', paused: null },
  resume: { paused: 'resume', running: null },
}

const GUEST_PATIENCE_SECONDS = 60

const PARAMETERS: Partial<Record<Command, Parameters>> = {
  shutdown: { timeout: GUEST_PATIENCE_SECONDS },
  reboot: { timeout: GUEST_PATIENCE_SECONDS },
  stop: { 'overrule-shutdown': true },
}

export async function power(
  client: Client,
  machine: MachineRef,
  action: PowerAction,
): Promise<TaskId | null> {
  await writableConfig(client, machine)
  const status = await currentStatus(client, machine.vmid)
  const state = powerOf(status)
  const command = COMMANDS[action][state]
  if (command === null) return null
  if (command === undefined) {
    throw new DriverError('refused', `Cannot ${action} VM ${machine.vmid} while it is ${state}.`)
  }
  const path = `${client.vmPath(machine.vmid)}/status/${command}`
  // The node refuses to overrule a shutdown for a VM under the HA manager.
  const parameters = command === 'stop' && status.ha?.managed ? {} : PARAMETERS[command]
  return client.request('POST', path, Upid, parameters)
}
