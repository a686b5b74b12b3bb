import type { Step } from '../../../jobs/job.ts'
import { leftoversAspect } from '../../backups/jobs/leftovers.ts'
import type { Aspect } from './aspect.ts'
import { firewallAspect } from './firewall.ts'
import { forceStopAspect } from './force-stop.ts'
import { guestAspect } from './guest.ts'
import { diskAspect, hardwareAspect } from './hardware.ts'
import { mediaAspect } from './media.ts'
import { suspendAspect, unsuspendAspect } from './suspension.ts'

/** All that a VM must have right before it starts, in the order of applying. */
export const SETTINGS: readonly Aspect[] = [
  hardwareAspect,
  diskAspect,
  mediaAspect,
  guestAspect,
  firewallAspect,
]

/** In a sync's order. The disk is last, so that a full storage holds up nothing else. */
export const ASPECTS: readonly Aspect[] = [
  forceStopAspect,
  suspendAspect,
  leftoversAspect,
  ...SETTINGS.filter((aspect) => aspect !== diskAspect),
  unsuspendAspect,
  diskAspect,
]

export function stepFor(aspect: Aspect): Step<unknown> {
  const { name, label } = aspect
  return { name, label, run: (context) => aspect.apply(context, context.server) }
}
