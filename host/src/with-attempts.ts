const ATTEMPTS = 3
const PAUSE_MS = 100
/** An attempt that failed only after this long has hung, and the user should hear of it now. */
const PATIENCE_MS = 5000

/** Chromium replays a failed preload once, so a single attempt could fail with the remote back. */
export async function withAttempts<T>(load: () => Promise<T>): Promise<T> {
  const start = Date.now()
  for (let attempt = 1; ; attempt++) {
    try {
      return await load()
    } catch (error) {
      if (attempt === ATTEMPTS || Date.now() - start > PATIENCE_MS) throw error
      await new Promise((wake) => setTimeout(wake, PAUSE_MS))
    }
  }
}
