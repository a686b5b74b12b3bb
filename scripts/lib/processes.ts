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
