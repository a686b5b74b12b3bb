import type { Simulation } from './simulation.ts'
import type { Task } from './state.ts'

/** The cluster's past, for tests that play the same moment through in many ways. */
export interface History {
  /** Those of every member that have not been forgotten, oldest first. */
  tasks(): Task[]
  /** Gives a function that puts guests, storages and tasks back as they are now, any number of times. */
  checkpoint(): () => void
}

export function historyOf(simulation: Simulation): History {
  return {
    tasks() {
      simulation.catchUp()
      return structuredClone(simulation.state.tasks)
    },
    checkpoint() {
      simulation.catchUp()
      const saved = structuredClone(simulation.state)
      return () => void Object.assign(simulation.state, structuredClone(saved))
    },
  }
}
