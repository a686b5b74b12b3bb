import { serve } from '../serve.ts'
import { dropRealSettings } from './demo-settings.ts'
import { withDevServers } from './with-dev-servers.ts'

/** `berth remotes dev`: the built panel with its demo, around these remotes' development servers. */
export function develop(folders: string[]): Promise<void> {
  const dropped = dropRealSettings(process.env)
  if (dropped.length > 0) {
    process.stderr.write(`The demo keeps to its own data, and ignores ${dropped.join(', ')}.\n`)
  }
  return withDevServers(folders, (setting) => {
    process.env.BERTH_DEV_SERVERS = setting
    // The terminal is for the address and for build errors.
    process.env.BERTH_LOG_LEVEL ??= 'warn'
    return serve({ demo: true })
  })
}
