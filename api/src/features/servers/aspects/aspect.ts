import type { StepContext } from '../../../jobs/step-context.ts'
import type { ServerRow } from '../store.ts'

/** One side of a VM, and how to make it match its server. Applying it twice does no harm. */
export interface Aspect {
  /** Stored as a step's name and on stale servers, so it never changes. */
  name: string
  label: string
  /** Fails an edit that `apply` would pass over, so that nothing is stored that has no effect. */
  assertEditable?(context: StepContext): Promise<void>
  /** `server` is the stored row or, for an edit, that row as it is about to become. */
  apply(context: StepContext, server: ServerRow): Promise<void>
}
