import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'

export type Command = readonly [program: string, ...args: string[]]

export const SYSTEM_PATH = '/usr/sbin:/usr/bin:/sbin:/bin'

/** Gives what the command printed, or fails with what it complained of. */
export async function run([program, ...args]: Command, input = ''): Promise<string> {
  const env = { ...process.env, PATH: `${SYSTEM_PATH}:${process.env.PATH}` }
  const child = spawn(program, args, { env })
  // A command may end without reading its input.
  child.stdin.on('error', () => {}).end(input)
  const [output, complaint] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ])
  if (child.exitCode === 0) return output
  const ending = child.signalCode ?? `status ${child.exitCode}`
  throw new Error(`${input || program} ended with ${ending}: ${complaint || output}`.trim())
}
