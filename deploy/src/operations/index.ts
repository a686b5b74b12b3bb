/** What `berth remotes` does, without its arguments and its output. */

export { apply } from './apply.ts'
export { type ChangeRequest, FailedChecks, type Outcome } from './change.ts'
export { bundledNames, type Context, chooseRemotes } from './context.ts'
export { diff, type Side } from './diff.ts'
export { allowPreviews, create } from './environments.ts'
export type { WantedPin } from './look-up.ts'
export { pin, pinAll, promote, unpin } from './pinning.ts'
export { prune } from './prune.ts'
export { publish } from './publish.ts'
export { rollback } from './rollback.ts'
export { type Status, status } from './status.ts'
