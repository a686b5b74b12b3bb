import { StepFailure } from '../../jobs/job.ts'
import type { StepContext } from '../../jobs/step-context.ts'

export const CONFIGURES_ITSELF =
  "This server's system does not take settings from the panel. Change this inside the server, or reinstall it."

/** An adopted VM may lack cloud-init. For one that Berth installed, that is a fault to report. */
export async function configuresItself(context: StepContext): Promise<boolean> {
  const { image, vmid } = context.server
  if (image !== null) return false
  return (await (await context.driver()).inspect(vmid))?.takesGuestSettings === false
}

export async function requireCloudInit(context: StepContext): Promise<void> {
  if (!(await configuresItself(context))) return
  throw new StepFailure(CONFIGURES_ITSELF)
}
