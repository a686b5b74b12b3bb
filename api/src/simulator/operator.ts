import type { Archive } from './archives.ts'
import { hashPassword } from './areas/config-options.ts'
import { type Changes, changed } from './areas/config.ts'
import { type HandMade, handMade } from './hand-made.ts'
import { stoppedGuest } from './inventory.ts'
import type { Simulation } from './simulation.ts'
import type { Guest } from './state.ts'

export interface SimulatedMachine {
  vmid: number
  node: string
  status: Guest['status']
  lock: string | null
  /** As stored: `sshkeys` is percent-encoded, and `cipassword` is a hash. */
  config: Guest['config']
  /** Changes that wait for the next start. */
  pending: Changes
  /** Their names, oldest first. */
  snapshots: string[]
  /** What is on the disk, by path. */
  files: Guest['files']
}

export interface MachineEdit
  extends Partial<Pick<Guest, 'status' | 'node' | 'type' | 'haManaged'>> {
  /** Merged into the configuration. Null removes an option. */
  config?: Changes
  /** Merged into what is on the disk. Null removes a file. */
  files?: Changes
}

/** What someone at the node's own console can see and do, behind the panel's back. */
export interface Operator {
  /** Every guest of the cluster but the templates, by VMID. */
  machines(): SimulatedMachine[]
  machine(vmid: number): SimulatedMachine | undefined
  /** Puts a guest that is not the panel's on a free VMID. */
  addMachine(vmid: number, edit?: MachineEdit): void
  /** As `addMachine`, for a whole VM of the operator's own making. It is running. */
  plant(vmid: number, kind: HandMade, edit?: MachineEdit): void
  /** Works on templates too. */
  editMachine(vmid: number, edit: MachineEdit): void
  removeMachine(vmid: number): void
  /** On every storage, oldest first. */
  archives(): Archive[]
  removeArchive(volid: string): void
  /** The names of the files on the ISO storage, oldest first. */
  isoFiles(): string[]
  /** Sets the running guest's traffic counters. From then on only this, or a restart, moves them. */
  setTraffic(vmid: number, counters: { netin: number; netout: number }): void
  acceptsPassword(vmid: number, password: string): boolean
}

export function operatorOf(simulation: Simulation): Operator {
  function guestAt(vmid: number): Guest {
    simulation.catchUp()
    const guest = simulation.findGuest(vmid)
    if (!guest) throw new Error(`The simulated node has no guest ${vmid}.`)
    return guest
  }

  function editMachine(vmid: number, { config = {}, files = {}, ...rest }: MachineEdit = {}): void {
    const guest = guestAt(vmid)
    if (guest.status === 'stopped') guest.startedAt = simulation.now()
    Object.assign(guest, rest, {
      config: changed(guest.config, config),
      files: changed(guest.files, files),
    })
    simulation.save()
  }

  function addMachine(vmid: number, edit?: MachineEdit): void {
    simulation.catchUp()
    if (simulation.findGuest(vmid)) throw new Error(`VMID ${vmid} is taken.`)
    simulation.state.guests.push({
      ...stoppedGuest(vmid, { name: 'someone-elses' }),
      node: simulation.name,
    })
    editMachine(vmid, edit)
  }

  function machinesWhere(isWanted: (guest: Guest) => boolean): SimulatedMachine[] {
    simulation.catchUp()
    return simulation.state.guests
      .filter((guest) => guest.config.template !== '1' && isWanted(guest))
      .sort((a, b) => a.vmid - b.vmid)
      .map(copyOf)
  }

  return {
    isoFiles() {
      simulation.catchUp()
      return simulation.state.isos.map(({ fileName }) => fileName)
    },
    machines: () => machinesWhere(() => true),
    machine: (vmid) => machinesWhere((guest) => guest.vmid === vmid)[0],
    addMachine,
    plant(vmid, kind, edit) {
      addMachine(vmid, { status: 'running' })
      const { vmStorage, bridges } = simulation.member
      const place = { storage: vmStorage.storage, bridge: bridges[0] ?? '' }
      Object.assign(guestAt(vmid), handMade(kind, vmid, place))
      editMachine(vmid, edit)
    },
    editMachine,
    setTraffic(vmid, counters) {
      const guest = guestAt(vmid)
      guest.traffic = { run: guest.startedAt, ...counters }
      simulation.save()
    },
    removeMachine(vmid) {
      simulation.removeGuest(guestAt(vmid).vmid)
      simulation.save()
    },
    archives() {
      simulation.catchUp()
      return structuredClone(simulation.state.archives)
    },
    removeArchive(volid) {
      simulation.state.archives = simulation.state.archives.filter((kept) => kept.volid !== volid)
      simulation.save()
    },
    acceptsPassword(vmid, password) {
      const hash = guestAt(vmid).config.cipassword ?? ''
      return hash === hashPassword(password, hash.split('$')[2] ?? '')
    },
  }
}

function copyOf({
  vmid,
  node,
  status,
  config,
  pending,
  files,
  snapshots,
}: Guest): SimulatedMachine {
  return {
    vmid,
    node,
    status,
    lock: config.lock ?? null,
    config: { ...config },
    pending: { ...pending },
    files: { ...files },
    snapshots: snapshots.map(({ name }) => name),
  }
}
