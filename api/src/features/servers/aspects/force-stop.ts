import { switchPower, takeReading } from '../jobs/machine.ts'
import type { Aspect } from './aspect.ts'

/** A Force stop that came during a move, which cannot give way to it. */
export const forceStopAspect: Aspect = {
  name: 'stop',
  label: 'Stopping the server',
  async apply(context): Promise<void> {
    await switchPower(context, 'kill')
    await takeReading(context)
  },
}
