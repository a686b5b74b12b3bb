import type { Logger } from '../log.ts'

const SHUTDOWN_DEADLINE_MS = 20_000

/** The handlers stay: under npm, one Ctrl+C arrives twice. */
export function nextSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    process.on('SIGINT', resolve).on('SIGTERM', resolve)
  })
}

export async function stopInTime(
  signal: NodeJS.Signals,
  log: Logger,
  stop: () => Promise<void>,
): Promise<void> {
  log.info({ signal }, 'stopping')
  setTimeout(() => {
    log.error('did not stop in time')
    process.exit(1)
  }, SHUTDOWN_DEADLINE_MS).unref()
  await stop()
}
