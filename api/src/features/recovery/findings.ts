import type { Difference, RecoveryFinding } from '@berth/contracts'
import type { ServerRow } from '../servers/store.ts'
import type { Sighting } from './look.ts'

type Subject = Pick<RecoveryFinding, 'server' | 'vmid' | 'machine_name'>

const NOTHING = 'Leave it as it is.'

/** The report's lines: one for each server or VM, with how it differs and what is done about it. */
export class Findings {
  readonly #lines = new Map<string, RecoveryFinding & { nodeId: number }>()

  addDifference(difference: Difference): void {
    const { node, server, vmid, machine } = difference
    const subject = { server, vmid, machine_name: machine?.name ?? null }
    // A copy names the server whose marker it has, but is not that server's VM.
    const line = this.#line(
      node.id,
      difference.kind === 'copy' ? { ...subject, server: null } : subject,
    )
    line.differences.push(difference)
  }

  /** `nodeId` is where to list it, if nothing else has. */
  ofServer({ uuid, name, vmid }: ServerRow, nodeId: number, effect: string): void {
    this.#line(nodeId, { server: { id: uuid, name }, vmid, machine_name: null }).effects.push(
      effect,
    )
  }

  ofMachine({ node, machine: { vmid, name } }: Sighting, effect: string): void {
    this.#line(node.id, { server: null, vmid, machine_name: name }).effects.push(effect)
  }

  on(nodeId: number): RecoveryFinding[] {
    return [...this.#lines.values()]
      .filter((line) => line.nodeId === nodeId)
      .map((line) => (line.effects.length > 0 ? line : { ...line, effects: [NOTHING] }))
      .toSorted((a, b) => a.vmid - b.vmid)
  }

  #line(nodeId: number, subject: Subject): RecoveryFinding {
    const key = subject.server?.id ?? `${nodeId}/${subject.vmid}`
    const line = this.#lines.get(key) ?? { ...subject, nodeId, differences: [], effects: [] }
    this.#lines.set(key, line)
    return line
  }
}
