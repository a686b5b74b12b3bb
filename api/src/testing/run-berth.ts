import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'

const BERTH = join(import.meta.dirname, '../../../scripts/bin.js')

/** Runs a command of the built `berth`, with no variables but these. The caller stops it. */
export function runBerth(command: string | string[], env: Record<string, string | undefined>) {
  const child = spawn(
    process.execPath,
    // Optimising WebAssembly and JavaScript would cost more than this brief process can gain.
    ['--liftoff-only', '--no-opt', BERTH, ...[command].flat()],
    { env: { PATH: process.env.PATH, ...env } },
  )
  const output = { stdout: '', stderr: '' }
  child.stderr.on('data', (chunk) => (output.stderr += String(chunk)))
  const exitCode = once(child, 'close').then(([code]) => code)
  const ready = new Promise<string | null>((resolve) => {
    child.stdout.on('data', (chunk) => {
      output.stdout += String(chunk)
      const url = /ready at (\S+)\n/.exec(output.stdout)?.[1]
      if (url) resolve(url)
    })
    void exitCode.then(() => resolve(null))
  })
  const stop = (signal: NodeJS.Signals) => {
    child.kill(signal)
    return exitCode
  }

  async function url() {
    const address = await ready
    if (address === null) throw new Error(`Berth did not start:\n${output.stderr}`)
    return address
  }
  return { output, exitCode, url, stop, signal: (name: NodeJS.Signals) => child.kill(name) }
}
