/** What keeps Berth's settings off an adopted VM until an admin accepts them. */

import type { StepContext } from '../../jobs/step-context.ts'
import { isThrottle, speedLimitGiven } from '../bandwidth/throttle.ts'
import type { Aspect } from '../servers/aspects/aspect.ts'

/** Acceptance applies every such aspect, so one that was passed over need not stay stale. */
export function onceAccepted({
  untilAccepted,
  ...aspect
}: Aspect & { untilAccepted?: (context: StepContext) => Promise<void> }): Aspect {
  return {
    ...aspect,
    apply: async (context, server) =>
      server.awaits_acceptance ? untilAccepted?.(context) : aspect.apply(context, server),
  }
}

/** A suspended VM must not start with its node. Afterwards it does so only if it did before. */
export async function holdAutostart(context: StepContext): Promise<void> {
  const { server, machine } = context
  const set = (starts: boolean): Promise<void> =>
    context.write((driver) => driver.adoption.setStartsWithHost(machine, starts))

  if (server.suspended_at !== null) {
    const found = await (await context.driver()).adoption.describe(server.vmid)
    if (!found?.startsWithHost) return
    await context.save({ is_autostart_held: true })
    await set(false)
  } else if (server.is_autostart_held) {
    await set(true)
    await context.save({ is_autostart_held: false })
  }
}

/** The throttle waits for acceptance too. One from before would otherwise outlast its month. */
export async function liftThrottle(context: StepContext): Promise<void> {
  const { server, machine } = context
  const found = await (await context.driver()).inspect(server.vmid)
  if (!isThrottle(found?.speedLimit ?? null)) return
  const full = speedLimitGiven({ ...server, throttled: false }, server.own_speed_limit)
  await context.write((driver) => driver.adoption.setSpeedLimit(machine, full))
}
