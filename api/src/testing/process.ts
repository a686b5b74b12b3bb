import { onTestFinished } from 'vitest'
import { ADMIN } from './index.ts'
import { runBerth } from './run-berth.ts'

type Variables = Record<string, string | undefined>

/** Runs the built `berth serve`, in a process that ends with the test. */
export function serve(env: Variables) {
  return endingWithTest('serve', { BERTH_PORT: '0', BERTH_ADMIN_PASSWORD: ADMIN.password, ...env })
}

/** The same for `berth worker`. */
export function worker(env: Variables) {
  return endingWithTest('worker', env)
}

/** The same for `berth coterm`. */
export function coterm(env: Variables) {
  return endingWithTest('coterm', {
    BERTH_COTERM_HOST: '127.0.0.1',
    BERTH_COTERM_PORT: '0',
    ...env,
  })
}

function endingWithTest(command: string, env: Variables) {
  const process = runBerth(command, env)
  onTestFinished(async () => {
    await process.stop('SIGKILL')
  })
  return process
}
