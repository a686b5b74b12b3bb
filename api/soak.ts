/** What the checkout's scripts use of the soak. None of it is in the published bundle. */

export { runSoak } from './src/soak/soak.ts'
export type { Tally } from './src/harness/tally.ts'
