import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { type Command, run, SYSTEM_PATH } from './run.ts'

/** Network, mount, host name and process namespaces that have no name, and so leave no trace. */
export interface Sandbox {
  /** Names its network namespace to `ip`. */
  pid: number
  /** Put before a command, runs that inside. No word needs quoting. */
  enter: Command
  /** Runs a script inside as root, and gives its output. It fails at its first failing command. */
  run: (script: string) => Promise<string>
  /** Ends every process inside. */
  stop: () => Promise<void>
}

const NAMESPACES = ['--net', '--mount', '--uts']

/**
 * It lasts while its first process can read from this one, so it ends with this process even on
 * SIGKILL. Ctrl+C does not reach it, which lets its owner stop things in order.
 */
export async function startSandbox(): Promise<Sandbox> {
  const ownProcesses = ['--pid', '--fork', '--kill-child', '--mount-proc']
  const firstProcess = ['tini', '--', 'sh', '-c', 'echo && read -r _']
  const holder = spawn('unshare', [...NAMESPACES, ...ownProcesses, ...firstProcess], {
    cwd: '/',
    env: { PATH: SYSTEM_PATH },
    detached: true,
  })
  const ended = Promise.all([text(holder.stderr), once(holder, 'exit')])
  const failure = await Promise.race([once(holder.stdout, 'data').then(() => null), ended])
  const { pid } = holder
  if (failure || !pid) throw new Error(`The lab could not make a namespace: ${failure?.[0]}`)

  const enter: Command = [
    'nsenter',
    `--target=${pid}`,
    ...NAMESPACES,
    `--pid=/proc/${pid}/ns/pid_for_children`,
    'env',
    '-i',
    `PATH=${SYSTEM_PATH}`,
    'HOME=/root',
  ]
  return {
    pid,
    enter,
    async run(script) {
      // Its process id may be another's by now.
      if (!holder.stdin.writable) throw new Error('The lab has stopped.')
      return run([...enter, 'sh', '-ec', script])
    },
    async stop() {
      holder.stdin.destroy()
      await ended
    },
  }
}
