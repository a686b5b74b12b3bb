import { flushChanges, queueChange } from './changes.ts'
import { host } from './connection.ts'
import { listenToStream, type StreamEvent } from './event-stream.ts'
import { isDue } from './polling.ts'
import { subjectOf } from './query-client.ts'
import { refresh } from './refresh.ts'

const TICK_MS = 1000
/** A stream that is up this soon after the page was asked for hears the echo of what it missed. */
const ECHO_HEARD_MS = 5000

/** Keeps the queries on screen current: by the event stream, else by polling. Returns its stop. */
export function startLiveUpdates(): () => void {
  const controller = new AbortController()
  const { signal } = controller
  let streaming = false
  let mayHaveMissedChanges = false
  let statusCount = 0

  function catchUp(): void {
    if (document.hidden) return
    const hearsEchoes = statusCount === 1 && performance.now() < ECHO_HEARD_MS
    refresh((query) => {
      const isCovered = hearsEchoes && subjectOf(query).echoed
      return (mayHaveMissedChanges && !isCovered) || isDue(query, streaming)
    })
    mayHaveMissedChanges = false
  }

  function onEvent(event: StreamEvent): void {
    if (typeof event !== 'string') return queueChange(event)
    // Asking as soon as the stream drops also reveals a session that has ended.
    mayHaveMissedChanges ||= event === 'up' || streaming
    streaming = event === 'up'
    statusCount++
    if (streaming) catchUp()
  }

  listenToStream(`berth-events-${host().boot.user?.uuid}`, onEvent, signal)
  document.addEventListener('visibilitychange', flushChanges, { signal })
  const ticker = setInterval(catchUp, TICK_MS)

  return () => {
    controller.abort()
    clearInterval(ticker)
  }
}
