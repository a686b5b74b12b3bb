import type { LoadErrorKind } from '@berth/contracts'

/** A section's code is not available. Its message is for the user, and its cause for admins. */
export class SectionError extends Error {}

/** The remote does not fit this panel, so none of it is fetched, and trying again is of no use. */
export class SectionRefusal extends SectionError {}

/** A load that failed at a known point. Its message is English, for the admins' list. */
export class LoadFailure extends Error {
  readonly kind: LoadErrorKind

  constructor(kind: LoadErrorKind, message: string, options?: ErrorOptions) {
    super(message, options)
    this.kind = kind
  }
}
