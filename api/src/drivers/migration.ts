/** Moving a VM from the driver's own node to another. It keeps its VMID, marker and MAC. */

import type { Driver, MachineRef, TaskId } from './driver.ts'

/** Why a VM cannot move there, as far as the two hypervisors know. */
export interface MoveObstacle {
  /** `unrelated_target` is another kind of hypervisor, or one that this cannot hand a VM to. */
  code:
    | 'unrelated_target'
    /** The node does not let Berth move VMs. */
    | 'not_permitted'
    /** The cluster moves it by itself. */
    | 'highly_available'
    | 'vmid_taken'
    | 'locked'
    | 'no_storage'
    | 'no_room'
    | 'no_bridge'
    /** A disc, a disk or a device that only the source has. */
    | 'local_device'
    /** They would be lost on the way. */
    | 'snapshots'
    /** The target cannot go on running it as it runs now. Stopped, it could move. */
    | 'cannot_run_there'
  /** A sentence for admins that names the fix. */
  message: string
}

export interface MigrationDriver {
  /** How the node is reached by a move. Only a driver of the same kind can read it. */
  readonly destination: object
  /** Writes nothing. */
  obstacles(machine: MachineRef, target: Driver): Promise<MoveObstacle[]>
  /**
   * A running VM goes on running, and a stopped one stays stopped. Its disks go to the target's
   * storage. Its adapter is on the target's bridge at the latest after a `setHardware` there. The task
   * is this node's, of the kind `migrate`.
   */
  start(machine: MachineRef, target: Driver): Promise<TaskId>
  /**
   * For when the task has ended, however it did: leaves the VM on exactly one of the nodes, removes
   * what the move left on the other, and says which. Safe to repeat. While that cannot be known, it
   * fails as `unreachable` or `busy`, and has removed nothing that may be the only copy.
   */
  settle(machine: MachineRef, target: Driver): Promise<'source' | 'target'>
}
