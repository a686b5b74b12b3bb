import type { User } from './access-state.ts'
import type { Simulation } from './simulation.ts'

/** What `pveum` shows and does. */
export interface AccessOperator {
  /** Those that were made through the API. */
  users(): User[]
  /** Null removes the role. */
  setRole(role: string, privileges: string[] | null): void
}

export function accessOperatorOf(simulation: Simulation): AccessOperator {
  const { access } = simulation.state
  return {
    users: () => structuredClone(access.users),
    setRole(role, privileges): void {
      if (privileges) access.roles[role] = privileges
      else delete access.roles[role]
      simulation.save()
    },
  }
}
