import { resolve } from 'node:path'
import { nextSignal } from '../../processes/signals.ts'
import { StartupError } from '../../startup-error.ts'
import { DevServer } from './dev-server.ts'

/**
 * Runs a development server for each folder while `runPanel` lasts, which gets the value for
 * BERTH_DEV_SERVERS and must end on SIGTERM. A server that dies ends everything.
 */
export async function withDevServers(
  folders: string[],
  runPanel: (setting: string) => Promise<void>,
): Promise<void> {
  const servers = [...new Set(folders.map((folder) => resolve(folder)))].map(
    (folder) => new DevServer(folder, () => giveUp(folder)),
  )
  try {
    const setting = await Promise.race([nextSignal().then(() => null), startAll(servers)])
    if (setting !== null) await runPanel(setting)
  } finally {
    await Promise.all(servers.map((server) => server.stop()))
  }
}

async function startAll(servers: DevServer[]): Promise<string> {
  const started = await Promise.all(
    servers.map(async (server) => ({ name: await server.start(), server })),
  )
  for (const { name, server } of started) {
    const namesake = started.find((other) => other.name === name && other.server !== server)
    if (namesake) {
      throw new StartupError(`Both ${server.folder} and ${namesake.server.folder} hold "${name}".`)
    }
  }
  return started.map(({ name, server }) => `${name}=${server.origin}`).join(' ')
}

function giveUp(folder: string): void {
  process.stderr.write(`The development server in ${folder} has ended, so the rest stops too.\n`)
  process.exitCode = 1
  process.kill(process.pid, 'SIGTERM')
}
