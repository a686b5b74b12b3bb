/** What the checkout's scripts use of the lab. None of it is in the published bundle. */

import type { GuestImage } from './src/lab/images.ts'

export { builtImage, DEBIAN_GUEST, SMALL_GUEST } from './src/lab/images.ts'
export { labObstacle, missingPackages } from './src/lab/requirements.ts'
export { StartupError } from './src/startup-error.ts'

/** Only this loads the panel. */
export async function runLab(templates: GuestImage[], options: { prove: boolean }): Promise<void> {
  await (await import('./src/lab/command.ts')).runLab(templates, options)
}
