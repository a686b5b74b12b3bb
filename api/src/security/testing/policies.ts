/**
 * Who gets what. It is written down here, and never read from a contract, so that a contract with
 * the wrong `access` fails.
 *
 *   ok    the call succeeds
 *   read  it succeeds if it only reads, and is 403 otherwise
 *   get   it succeeds if it only reads, and is 419 otherwise, for want of the XSRF header
 *
 * Every caller addresses the owner's rows, but for the suspended two, who address their own.
 * `callers.ts` says who each one is, and `entry.ts` what each policy is for.
 */
const TABLE = `
                   anyone user account ownRow view operate console admin inPerson billing coterm itsCoterm metrics
visitor            ok     401  401     401    401  401     401     401   401      401     401    401       401
halfSignedIn       ok     401  401     401    401  401     401     401   401      401     401    401       401
signedOut          ok     401  401     401    401  401     401     401   401      401     401    401       401
idleAdmin          ok     401  401     401    401  401     401     401   401      401     401    401       401
signedOnAsAdmin    ok     401  401     401    401  401     401     401   401      401     401    401       401

owner              ok     ok   ok      ok     ok   ok      ok      403   403      401     401    401       401
signedOnOwner      ok     ok   ok      ok     ok   ok      ok      403   403      401     401    401       401
suspendedOwner     ok     ok   ok      ok     ok   409     409     403   403      401     401    401       401
stranger           ok     ok   ok      404    404  404     404     403   403      401     401    401       401
formerAdmin        ok     ok   ok      404    404  404     404     403   403      401     401    401       401
admin              ok     ok   ok      404    ok   ok      ok      ok    ok       401     401    401       401
adminFromElsewhere get    get  get     419    get  get     419     get   get      401     401    401       401

adminToken         get    401  401     401    401  401     401     ok    403      ok      401    401       401
adminReadToken     get    401  401     401    401  401     401     read  403      read    401    401       401
expiredAdminToken  get    401  401     401    401  401     401     401   401      401     401    401       401
revokedAdminToken  get    401  401     401    401  401     401     401   401      401     401    401       401
formerAdminToken   get    401  401     401    401  401     401     401   401      401     401    401       401
guessedToken       get    401  401     401    401  401     401     401   401      401     401    401       401

ownerToken         get    ok   403     403    ok   ok      403     401   401      401     401    401       401
ownerReadToken     get    read 403     403    read read    403     401   401      401     401    401       401
thisServerToken    get    ok   403     403    ok   ok      403     401   401      401     401    401       401
otherServerToken   get    ok   403     403    404  404     403     401   401      401     401    401       401
suspendedToken     get    ok   403     403    ok   409     403     401   401      401     401    401       401
strangerToken      get    ok   403     403    404  404     403     401   401      401     401    401       401
adminsOwnToken     get    ok   403     403    404  404     403     401   401      401     401    401       401
expiredOwnerToken  get    401  401     401    401  401     401     401   401      401     401    401       401
revokedOwnerToken  get    401  401     401    401  401     401     401   401      401     401    401       401

coterm             get    401  401     401    401  401     401     401   401      401     ok     ok        401
otherCoterm        get    401  401     401    401  401     401     401   401      401     ok     404       401
metricsToken       get    401  401     401    401  401     401     401   401      401     400    400       ok
`

/** So that a refusal for some other reason cannot pass for the one that is meant. */
const CODES = {
  400: /^bad_request$/,
  401: /^(signed_out|token_\w+|unknown_coterm)$/,
  403: /^(forbidden|token_session_only|token_read_only)$/,
  404: /^not_found$/,
  409: /^suspended$/,
  419: /^xsrf_mismatch$/,
}

const [policies, ...rows] = TABLE.trim()
  .split(/\n+/)
  .map((line) => line.split(/ +/))

export const CALLER_NAMES = rows.map(([name]) => name)

/** Each differs from another caller only in how they came by their right, or lost it. */
const VARIANTS = `halfSignedIn signedOut idleAdmin signedOnAsAdmin signedOnOwner formerAdmin
  formerAdminToken guessedToken thisServerToken otherServerToken suspendedToken strangerToken
  expiredOwnerToken revokedOwnerToken otherCoterm metricsToken`.split(/\s+/)
/** Those that go by the role alone. Together they have most of the routes. */
const BY_ROLE = ['anyone', 'account', 'admin', 'billing']
const TURNS = 8

/** Under a policy that goes by role, the variants take turns at its routes, to save time. */
export function takesTurn(name: string, { policy }, position: number): boolean {
  if (process.env.BERTH_FULL_MATRIX || !BY_ROLE.includes(policy)) return true
  return !VARIANTS.includes(name) || VARIANTS.indexOf(name) % TURNS === position % TURNS
}

/** By caller: `ok`, or the status of the refusal. */
export function outcomesOf({ policy, method, acts }): Record<string, string> {
  const column = policies.indexOf(policy) + 1
  if (column === 0) throw new Error(`The table has no policy ${policy}.`)
  const onlyReads = method === 'GET' && !acts
  const meanings = { read: onlyReads ? 'ok' : '403', get: onlyReads ? 'ok' : '419' }
  return Object.fromEntries(rows.map((row) => [row[0], meanings[row[column]] ?? row[column]]))
}

/** A reply in the table's terms, or in full if it is none of them. */
export function outcomeOf({ status, code, text }, success = [200, 204]): string {
  if (success.includes(status)) return 'ok'
  return CODES[status]?.test(code) ? String(status) : `${status} ${text.slice(0, 300)}`
}
