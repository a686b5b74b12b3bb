import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { DriverError } from '../../driver.ts'
import type { LocalAccess } from '../connection.ts'
import type { Session, Shell } from './shell.ts'

export function localShell({ shell }: LocalAccess): Shell {
  return {
    async open(): Promise<Session> {
      const child = spawn('/bin/sh', ['-c', `exec ${shell}`], {
        cwd: '/',
        // The panel's own environment holds its secrets.
        env: { PATH: process.env.PATH },
        // Or Ctrl+C in the panel's terminal would end a write halfway.
        detached: true,
      })
      await once(child, 'spawn').catch((cause: Error) => {
        throw new DriverError('unreachable', `No shell could be started: ${cause.message}`)
      })
      return {
        input: child.stdin,
        output: child.stdout,
        errors: child.stderr,
        exitCode: new Promise((resolve) => child.once('close', resolve)),
        close(): void {
          for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.destroy()
          child.unref()
        },
      }
    },
    close: () => undefined,
  }
}
