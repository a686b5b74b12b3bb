import type { Step } from '../../../jobs/job.ts'
import type { StepContext } from '../../../jobs/step-context.ts'
import type { Aspect } from '../aspects/aspect.ts'
import { hardwareAspect } from '../aspects/hardware.ts'
import { SETTINGS, stepFor } from '../aspects/index.ts'
import { switchPower, takeReading } from './machine.ts'
import { applyStaleSettings } from './stale-settings.ts'

/** For a VM that has just got another's configuration: a template's, a backup's or a snapshot's. */
export const FINISHING_STEPS: readonly Step<{ start: boolean }>[] = [
  ...SETTINGS.map((aspect) => (aspect === SETTINGS.at(-1) ? lastStepFor(aspect) : stepFor(aspect))),
  { name: 'start', label: 'Starting the server', run: start, when: (input) => input.start },
]

/** Only with every setting in place may the VM start with its node. */
function lastStepFor(aspect: Aspect): Step<unknown> {
  return {
    ...stepFor(aspect),
    async run(context): Promise<void> {
      await aspect.apply(context, context.server)
      await hardwareAspect.apply(context, { ...context.server, operation_status: null })
    },
  }
}

async function start(context: StepContext): Promise<void> {
  const server = { ...context.server, operation_status: null }
  if (server.suspended_at === null) {
    // An admin may have changed what an earlier step applied.
    if (!context.hasTried('start')) await applyStaleSettings(context, server)
    await switchPower(context, 'start')
  }
  await takeReading(context)
}
