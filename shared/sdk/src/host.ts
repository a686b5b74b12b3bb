/** What the host needs to wire the SDK up. Not shared with remotes, and free to change. */

export { trackActivity, useIsBusy } from './activity.ts'
export { connectHost } from './connection.ts'
export { readCookie, writeCookie } from './cookies.ts'
export { dismissFlash, useFlashes } from './flashes.ts'
export { send } from './http.ts'
export { startLiveUpdates } from './live-updates.ts'
export { loadPageData } from './page-data.ts'
export { referenceQuery } from './queries.ts'
export { isSlowConnection, queryClient } from './query-client.ts'
export { setDefaultTheme, startTheme } from './theme.ts'
export { version as SDK_VERSION } from '../package.json'
