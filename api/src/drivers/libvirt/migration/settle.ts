/** After a move, however it ended: the VM is the source's for as long as that has the domain. */

import { basename } from 'node:path/posix'
import { DriverError, hasFault, type MachineRef, noneIfElsewhere } from '../../driver.ts'
import { cdDrivesOf, disksOf } from '../devices.ts'
import { type Domain, missing, ownDomain } from '../domains.ts'
import { setAutostart } from '../hardware.ts'
import { removeFilter } from '../firewall/stored.ts'
import type { Host } from '../host.ts'
import { showLock, takeLock } from '../locks.ts'
import { fail } from '../refusals.ts'
import { pidFileOf } from '../runs.ts'
import { lines, type Script, sh } from '../sh.ts'
import { type MoveRecord, readRecord, removeRecord } from './records.ts'
import { isOneFile } from './sharing.ts'
import { closeTunnel } from './tunnel.ts'

const ABORT_PATIENCE_SECONDS = 10

/** Where the VM is. */
interface Home {
  host: Host
  domain: Domain
}

export async function settle(
  source: Host,
  target: Host,
  machine: MachineRef,
): Promise<'source' | 'target'> {
  const { vmid } = machine
  const lock = await source.read(showLock(vmid))
  if (lock === 'migrate') throw new DriverError('busy', `VM ${vmid} is locked (${lock}).`)
  const stayed = await ownOrNone(source, machine)
  if (stayed) {
    await keepAtSource(source, machine, stayed)
    // A target that has died must not hold up a VM that is safe. Its report names what is left.
    await discard(target, machine, { host: source, domain: stayed }).catch((error: unknown) => {
      if (!hasFault(error, 'unreachable', 'outcome_unknown')) throw error
    })
    return 'source'
  }
  const arrived = await ownOrNone(target, machine)
  if (!arrived?.isPersistent) throw missing(vmid)
  await welcome(target, machine, arrived)
  await discard(source, machine, { host: target, domain: arrived })
  return 'target'
}

/** libvirt may go on with a move whose client has gone, and leaves the guest paused if in doubt. */
export function goOnAtSource({ uuid }: Domain, { wasRunning }: MoveRecord): Script {
  return sh`
    waited=0
    while virsh -q domjobinfo ${uuid} 2>/dev/null | grep -q 'Outgoing migration'; do
      [ $waited -lt ${ABORT_PATIENCE_SECONDS} ] || ${fail('busy', 'The move is still being taken back.')}
      virsh -q domjobabort ${uuid} || true
      sleep 1
      waited=$((waited + 1))
    done
    ${wasRunning && resumeIfPaused(uuid)}`
}

/** Removes a node's side of a move, if it has a record of one. */
export async function discard(host: Host, machine: MachineRef, home: Home): Promise<void> {
  const { vmid } = machine
  const record = await readRecord(host, machine)
  if (!record) return
  const copy = await ownOrNone(host, machine)
  if (copy?.power === 'running') {
    throw new DriverError('wrong_machine', `VM ${vmid} is running on both nodes. Stop one copy.`)
  }
  await host.write(
    lines([
      takeLock(vmid),
      closeTunnel(host, vmid),
      copy?.isPersistent === true && sh`virsh -q undefine ${copy.uuid}`,
      // Without a definition, it is gone once it has stopped, as it may have by itself.
      copy !== null && sh`virsh -q destroy ${copy.uuid} 2>/dev/null || true`,
      copy !== null && sh`[ ! -e ${pidFileOf(copy.name)} ]`,
      sh`rm -f -- ${await unusedAt(home, host, record.files)}`,
      removeFilter(vmid),
      removeRecord(vmid),
    ]),
  )
}

/** A record may be an earlier move's, since which the VM has come to a pool that both nodes share. */
async function unusedAt(home: Home, host: Host, files: string[]): Promise<string[]> {
  const { saved } = home.domain
  const inUse = [...disksOf(saved), ...cdDrivesOf(saved)].flatMap(({ file }) => file ?? [])
  const unused = await Promise.all(
    files.map(async (file) => {
      const namesake = inUse.find((other) => basename(other) === basename(file))
      return namesake && (await isOneFile([home.host, namesake], [host, file])) ? [] : [file]
    }),
  )
  return unused.flat()
}

async function keepAtSource(source: Host, machine: MachineRef, domain: Domain): Promise<void> {
  const { vmid, uuid } = domain
  const record = await readRecord(source, machine)
  if (!record) return
  await source.write(
    lines([
      closeTunnel(source, vmid),
      goOnAtSource(domain, record),
      // The target's copy goes next, so the move must not have got through at the last moment.
      sh`virsh -q domstate ${uuid} 2>/dev/null || ${fail('busy', 'The move is still being taken back.')}`,
      removeRecord(vmid),
    ]),
  )
}

async function welcome(target: Host, machine: MachineRef, domain: Domain): Promise<void> {
  const { vmid, uuid, name } = domain
  const record = await readRecord(target, machine)
  if (!record) return
  const { startedAt, files } = record
  const uptime = startedAt === null ? null : Math.ceil((Date.now() - startedAt) / 1000)
  const backdate = sh`touch -c -d ${`-${uptime}seconds`} ${pidFileOf(name)}`
  await target.write(
    lines([
      record.wasRunning && resumeIfPaused(uuid),
      uptime !== null && backdate,
      setAutostart(domain, record.startsWithHost),
      // The source's files go next.
      files.length > 0 && sh`sync -- ${files}`,
      closeTunnel(target, vmid),
      removeRecord(vmid),
    ]),
  )
}

function resumeIfPaused(uuid: string): Script {
  return sh`[ "$(virsh -q domstate ${uuid} 2>/dev/null)" != paused ] || virsh -q resume ${uuid}`
}

function ownOrNone(host: Host, machine: MachineRef): Promise<Domain | null> {
  return ownDomain(host, machine).catch((error: unknown) =>
    hasFault(error, 'missing') ? null : noneIfElsewhere(error),
  )
}
