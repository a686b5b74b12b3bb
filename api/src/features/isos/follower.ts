import { startHeartbeat } from '../../jobs/heartbeat.ts'
import { repeat, type Stoppable } from '../../repeat.ts'
import type { Services } from '../../services.ts'
import { advance } from './advance.ts'
import { DownloadTurn, TurnLost } from './download-turn.ts'

/** Any number of processes may run it. No turn waits for another, so a slow node holds up nothing. */
export function startFollowingDownloads(services: Services): Stoppable {
  const playing = new Set<Promise<void>>()
  const loop = repeat(services.log, services.timing.downloadProgress, async () => {
    for (const turn of await DownloadTurn.takeDue(services)) {
      const played: Promise<void> = play(services, turn).finally(() => playing.delete(played))
      playing.add(played)
    }
  })
  return {
    async stop(): Promise<void> {
      await loop.stop()
      await Promise.all(playing)
    },
  }
}

async function play(services: Services, turn: DownloadTurn): Promise<void> {
  const stopHeartbeat = startHeartbeat(services.timing, () => turn.renew())
  try {
    await advance(services, turn)
  } catch (err) {
    if (err instanceof TurnLost) return
    services.log.error({ err, iso: turn.download.uuid }, 'a download could not be followed')
  } finally {
    stopHeartbeat()
  }
}
