import {
  DriverError,
  type MachineRef,
  type Power,
  type PowerAction,
  type TaskId,
} from '../driver.ts'
import { type Domain, isShutOff, writableDomain } from './domains.ts'
import { RAISE_GUARDS } from './firewall/guards.ts'
import type { Host } from './host.ts'
import { fail } from './refusals.ts'
import { pidFileOf } from './runs.ts'
import { lines, type Script, sh } from './sh.ts'
import { startTask } from './tasks.ts'

const GUEST_PATIENCE_SECONDS = 60
const ASK_EVERY_SECONDS = 5
const TICKS_A_SECOND = 5

type Command = (domain: Domain) => Script

const virsh =
  (command: string): Command =>
  ({ uuid }) =>
    sh`virsh -q ${command} ${uuid}`

/**
 * A guest that is still starting misses the first request, so it is asked again. Patience goes by the
 * clock, since a guest's agent can hold up each request for a minute.
 */
export const shutDown: Command = ({ uuid, vmid, name }) => sh`
  ticks=0 every=${ASK_EVERY_SECONDS * TICKS_A_SECOND} since=$(date +%s)
  while [ -e ${pidFileOf(name)} ]; do
    if [ $((ticks % every)) = 0 ]; then
      [ $(($(date +%s) - since)) -lt ${GUEST_PATIENCE_SECONDS} ] ||
        ${fail('guest_unresponsive', `VM ${vmid} did not shut down when it was asked to.`)}
      virsh -q shutdown ${uuid} || true
    fi
    sleep ${1 / TICKS_A_SECOND}
    ticks=$((ticks + 1))
  done
  ${isShutOff(uuid)} || ${kill({ uuid })}`

/** It may have stopped by itself meanwhile. */
export function kill({ uuid }: Pick<Domain, 'uuid'>): Script {
  return sh`virsh -q destroy ${uuid} || ${isShutOff(uuid)}`
}

const start: Command = (domain) => lines([RAISE_GUARDS, virsh('start')(domain)])

/** Not libvirt's `reboot`, after which QEMU would run on with the old settings and seed. */
const restart: Command = (domain) => lines([shutDown(domain), start(domain)])

/** What each action runs in each state. Null is already done; an absent state cannot be done. */
const COMMANDS: Record<PowerAction, Partial<Record<Power, Command | null>>> = {
  start: { stopped: start, paused: virsh('resume'), running: null },
  restart: { running: restart },
  shutdown: { running: shutDown, stopped: null },
  kill: { running: kill, paused: kill, stopped: null },
  reset: { running: virsh('reset'), paused: virsh('reset') },
  suspend: { running: virsh('suspend'), paused: null },
  resume: { paused: virsh('resume'), running: null },
}

export async function power(
  host: Host,
  machine: MachineRef,
  action: PowerAction,
): Promise<TaskId | null> {
  const domain = await writableDomain(host, machine)
  const { vmid, name, power: state } = domain
  const command = COMMANDS[action][state]
  if (command === null) return null
  if (command === undefined) {
    throw new DriverError('refused', `Cannot ${action} VM ${vmid} while it is ${state}.`)
  }
  return startTask(host, {
    kind: action,
    subject: vmid,
    title: `${action} ${name}`,
    run: command(domain),
  })
}
