import { hasFault } from '../../../drivers/driver.ts'
import type { StepContext } from '../../../jobs/step-context.ts'
import { diskAspect } from '../aspects/hardware.ts'
import { SETTINGS } from '../aspects/index.ts'
import type { ServerRow } from '../store.ts'

/** Before a boot, so that a VM never starts with addresses or filters that are no longer its server's. */
export async function applyStaleSettings(context: StepContext, server: ServerRow): Promise<void> {
  for (const aspect of SETTINGS.filter(({ name }) => server.stale_aspects.includes(name))) {
    await aspect.apply(context, server).catch((error: unknown) => {
      // A disk that cannot grow yet still boots. The sync reports why, and tries again.
      if (aspect !== diskAspect || !hasFault(error, 'storage_full', 'refused')) throw error
    })
  }
}
