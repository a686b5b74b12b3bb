import type { Scene } from './requests.ts'

type Values = Record<string, unknown>

/** The parts of a request. A `:parameter` that is not given names that row of the world's `ids`. */
export interface Parts {
  params?: Values
  query?: Values
  body?: Values
  /** Beside the caller's own. */
  cookie?: string
}

export interface Details {
  /** Makes what the call needs and the world lacks. It is undone with the call. */
  given?: (scene: Scene) => Promise<Parts | void>
  /** The call waits for a worker, who sees only what is committed. So it is not undone. */
  forReal?: true
  /** A GET that makes something happen. */
  acts?: true
  /** The status of success, if that is neither 200 nor 204. */
  status?: number
}

export interface Entry extends Details {
  policy: string
  parts: (scene: Scene) => Parts
  /** It is also served under /api/application, with the policy `billing`. */
  isMirrored?: true
}

function policy(name: string, extras = {}) {
  return (parts: Parts | Entry['parts'] = {}, details: Details = {}): Entry => ({
    policy: name,
    parts: typeof parts === 'function' ? parts : () => parts,
    ...details,
    ...extras,
  })
}

export const anyone = policy('anyone')
/** Each customer gets their own rows. */
export const user = policy('user')
/** The caller's own account, which no token may touch. */
export const account = policy('account')
/** A row of the owner's account, which not even an admin finds. */
export const ownRow = policy('ownRow')
/** A server, even while it is suspended. */
export const viewServer = policy('view')
export const operateServer = policy('operate')
export const serverConsole = policy('console')
export const admin = policy('admin')
export const adminAndBilling = policy('admin', { isMirrored: true })
/** An admin in a browser, and no token. */
export const adminInPerson = policy('inPerson')
export const billing = policy('billing')
export const anyCoterm = policy('coterm')
/** The coterm of the server's node. */
export const itsCoterm = policy('itsCoterm')
export const scraper = policy('metrics')
