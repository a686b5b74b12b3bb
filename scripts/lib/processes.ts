import { spawn, type SpawnOptions } from 'node:child_process'
import { once } from 'node:events'
import { root } from './parts.ts'

export { freePort } from '../../api/development.ts'

/** Runs a script with this Node, and tells whether it succeeded. */
export async function runNode(args: string[], options: SpawnOptions = {}): Promise<boolean> {
  const child = spawn(process.execPath, args, { cwd: root, stdio: 'inherit', ...options })
  await once(child, 'exit')
  return child.exitCode === 0
}

/** Builds what is stale of the named parts, or of all. The build has said why it failed. */
export async function buildOrExit(...parts: string[]): Promise<void> {
  if (!(await runNode(['--import', 'tsx', 'scripts/build.ts', ...parts]))) process.exit(1)
}
