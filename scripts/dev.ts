/** `npm run dev [-- app…]`: everything from source, or the named apps inside the built panel. */

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { withDevServers } from '../api/development.ts'
import { API, apps, namedParts, type Part, root } from './lib/parts.ts'
import { buildOrExit } from './lib/processes.ts'

const TSX = join(root, 'node_modules/tsx/dist/cli.mjs')

const chosen = namedParts(apps(), process.argv.slice(2))
await (chosen.length > 0 ? runInBuiltPanel(chosen) : runFromSource())

async function runInBuiltPanel(live: Part[]): Promise<void> {
  const rest = [...apps(), API].filter(({ name }) => !live.some((app) => app.name === name))
  await buildOrExit(...rest.map(({ name }) => name))
  await runUntilSignal(['scripts/bin.js', 'remotes', 'dev', ...live.map(({ folder }) => folder)])
}

async function runFromSource(): Promise<void> {
  const api = [TSX, 'watch', '--clear-screen=false', 'api/src/cli.ts', 'serve', '--demo']
  await withDevServers(
    apps().map(({ folder }) => join(root, folder)),
    (setting) => runUntilSignal(api, { BERTH_DEV_SERVERS: setting }),
  )
}

async function runUntilSignal(args: string[], env: NodeJS.ProcessEnv = {}): Promise<void> {
  const child = spawn(process.execPath, args, {
    cwd: root,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'inherit', 'inherit'],
  })
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal))
  await once(child, 'exit')
  if (!child.killed) process.exitCode = child.exitCode ?? 1
}
