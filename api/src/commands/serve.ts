import { type Config, readConfig } from '../config.ts'
import type { FirstAdmin } from '../processes/first-start.ts'
import { keepHeapSmall } from '../processes/heap.ts'
import { createLogger } from '../log.ts'
import { startPanel, startWorkerProcess } from '../panel.ts'
import { nextSignal, stopInTime } from '../processes/signals.ts'
import { StartupError } from '../startup-error.ts'

export interface ServeOptions {
  demo?: boolean
  worker?: boolean
}

/** `berth serve`: runs until SIGINT or SIGTERM, then finishes what it is answering and exits. */
export async function serve({ demo = false, worker = true }: ServeOptions): Promise<void> {
  // A line for each request would scroll the password away from someone who is trying Berth out.
  if (demo && process.stderr.isTTY) process.env.BERTH_LOG_LEVEL ||= 'warn'
  const config = readConfig(process.env)
  if (!worker) requirePostgres(config)
  const log = createLogger(config.logLevel)
  const signalled = nextSignal()
  keepHeapSmall()

  const panel = await startPanel({ config, log, demo, role: worker ? 'all' : 'api' })
  const lines = [
    `Berth is ready at ${config.publicUrl?.origin ?? panel.url}`,
    ...(config.publicUrl ? [`It listens on ${panel.url}`] : []),
    ...(worker ? [] : ['It only answers requests: run "berth worker" as well.']),
    '',
    ...signInHelp(panel.firstAdmin, config),
    ...(demo ? ['', "The demo's node is simulated: its servers are not real machines."] : []),
  ]
  process.stdout.write(`\n${lines.join('\n')}\n\n`)

  await stopInTime(await signalled, log, panel.stop)
}

/** `berth worker`: the same for the background work alone. */
export async function work(): Promise<void> {
  const config = readConfig(process.env)
  requirePostgres(config)
  const log = createLogger(config.logLevel)
  const signalled = nextSignal()
  keepHeapSmall()

  const worker = await startWorkerProcess({ config, log })
  process.stdout.write(`The worker is ready.\n${worker.url ? `It listens on ${worker.url}\n` : ''}`)

  await stopInTime(await signalled, log, worker.stop)
}

function requirePostgres({ databaseUrl }: Config): void {
  if (databaseUrl !== null) return
  throw new StartupError(
    'Only one process can open the embedded database, so that one has to do everything.\n' +
      'Run plain "berth serve", or set BERTH_DATABASE_URL to share a PostgreSQL server.',
  )
}

function signInHelp(admin: FirstAdmin | null, { databaseUrl, firstAdmin }: Config): string[] {
  if (!admin) {
    const command = process.env.npm_package_name === 'berth' ? 'npm run berth --' : 'berth'
    return [
      'Sign in with your existing account.',
      `Lost the password? ${databaseUrl === null ? 'Stop the panel, then run' : 'Run'}:`,
      `  ${command} user reset-password ${firstAdmin.email}`,
    ]
  }
  if (admin.generatedPassword === null) {
    return [`Sign in as ${admin.email} with the password in BERTH_ADMIN_PASSWORD.`]
  }
  return [
    'Sign in with these. The password is shown only this once.',
    `  E-mail:   ${admin.email}`,
    `  Password: ${admin.generatedPassword}`,
  ]
}
