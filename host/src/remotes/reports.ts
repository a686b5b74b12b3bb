import type {
  LoadErrorKind,
  LONGEST_LOAD_ERROR,
  reportLoadError,
  RequestOf,
} from '@berth/contracts'
import type { PinnedRemote } from '@berth/sdk/boot'
import { send } from '@berth/sdk/host'
import { LoadFailure, SectionError, SectionRefusal } from './section-error.ts'

// The compiler checks these against the contracts, whose schemas stay out of the first load.
const REPORT_PATH: (typeof reportLoadError)['path'] = '/api/client/release/errors'
const LONGEST_MESSAGE: typeof LONGEST_LOAD_ERROR = 500

const MOST_PER_PAGE_LOAD = 10

const reported = new Set<string>()

/** Tells the admins, once per page load. A report that fails is dropped. */
export function reportFailure(pin: PinnedRemote, route: string, error: unknown): void {
  const { kind, message } = describe(error)
  const key = `${pin.name} ${kind} ${message}`
  if (reported.has(key) || reported.size === MOST_PER_PAGE_LOAD) return
  reported.add(key)
  const body: RequestOf<typeof reportLoadError>['body'] = {
    remote: pin.name,
    version: pin.version,
    kind,
    message: message.slice(0, LONGEST_MESSAGE),
    route,
  }
  send({ method: 'POST', url: REPORT_PATH, body, background: true }).catch(() => undefined)
}

function describe(error: unknown): { kind: LoadErrorKind; message: string } {
  // The panel knows why, and the text that this user saw is in their own language.
  if (error instanceof SectionRefusal) return { kind: 'refusal', message: '' }
  if (error instanceof SectionError) return describe(error.cause)
  if (error instanceof LoadFailure) return error
  const isPrintable = error instanceof Error || typeof error === 'string'
  return { kind: 'crash', message: isPrintable ? String(error) : '' }
}
