import { repeat, type Stoppable } from '../repeat.ts'
import type { Services } from '../services.ts'
import { startHeartbeat } from './heartbeat.ts'
import type { Jobs } from './job.ts'
import { Lease, LeaseLost, reviveOperations } from './lease.ts'
import { TaskFollower } from './task-follower.ts'
import { playTurn } from './turn.ts'
import type { Turn } from './turn-queue.ts'

export async function startWorker(services: Services, jobs: Jobs): Promise<Stoppable> {
  const { db, queue, log, timing } = services
  await reviveOperations(services, { all: db.backend.exclusive })
  const follower = new TaskFollower(services)
  queue.work((turn) => takeTurn(services, jobs, follower, turn))
  const reviving = repeat(log, timing.lease / 2, () => reviveOperations(services))
  return {
    async stop(): Promise<void> {
      await Promise.all([reviving.stop(), queue.stopWorking()])
      await follower.stop()
    },
  }
}

async function takeTurn(
  services: Services,
  jobs: Jobs,
  follower: TaskFollower,
  turn: Turn,
): Promise<void> {
  const lease = await Lease.take(services, turn)
  if (!lease) return
  const { log, queue, timing } = services
  queue.rush.noteTurn(turn.operationId)
  const stopHeartbeat = startHeartbeat(timing, () => lease.renew())
  try {
    const wait = await lease.fence.around(() => playTurn(services, jobs, lease))
    if (wait) follower.follow(wait)
  } catch (err) {
    if (err instanceof LeaseLost) log.info(turn, 'an operation was taken from this worker')
    else log.error({ err, ...turn }, 'a turn broke off; it resumes when its lease ends')
  } finally {
    stopHeartbeat()
  }
}
