/** `npm run lab`: builds what is stale, and runs a panel with two real libvirt nodes. */

import { Command } from 'commander'
import {
  builtImage,
  DEBIAN_GUEST,
  labObstacle,
  missingPackages,
  runLab,
  SMALL_GUEST,
  StartupError,
} from '../api/lab.ts'
import { buildOrExit } from './lib/processes.ts'

const command = new Command('npm run lab --')
  .description('Run Berth with two real libvirt nodes, and remove them on exit.')
  .option('--debian', 'also offer Debian 12 with cloud-init, whose first build takes minutes')
  .option('--prove', 'install a Debian server, check it over SSH, and exit')
  .option('--images-only', "build the guests' images, and exit")
  .parse()
const options = command.opts<{ debian?: true; prove?: true; imagesOnly?: true }>()
const { prove = false, debian = prove } = options

const obstacle = labObstacle(missingPackages({ debian }))
if (obstacle) command.error(obstacle)

const templates = debian ? [SMALL_GUEST, DEBIAN_GUEST] : [SMALL_GUEST]
for (const image of templates) {
  await builtImage(image, () => console.error(`Building ${image.name}, only this once…`))
}
if (options.imagesOnly) process.exit()
await buildOrExit()

await runLab(templates, { prove }).catch((error: unknown) => {
  if (error instanceof StartupError) command.error(error.message)
  throw error
})
