const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
/** Under npm, one Ctrl+C arrives twice. */
const ECHO_MS = 1000

export const INTERRUPTED_EXIT_CODE = 130

/** Aborts at the first signal, or when nobody reads the output any more. A later signal insists. */
export function interruptionOf(process: NodeJS.Process, onInsisting: () => void): AbortSignal {
  const interruption = new AbortController()
  let firstAt: number | null = null
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      firstAt ??= Date.now()
      if (Date.now() - firstAt > ECHO_MS) onInsisting()
      interruption.abort()
    })
  }
  for (const output of [process.stdout, process.stderr])
    output.on('error', () => interruption.abort())
  return interruption.signal
}
