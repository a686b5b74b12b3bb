/** What the checkout's scripts share with `berth remotes dev`. */

export { withDevServers } from './src/commands/remotes/with-dev-servers.ts'
export { freePort } from './src/system/free-port.ts'
