import type { Command } from 'commander'
import type { Surroundings } from '../surroundings.ts'
import { addChangingCommands } from './changing.ts'
import { addProjectCommands } from './new.ts'
import { addReadingCommands } from './reading.ts'
import { addVersionCommands } from './versions.ts'

const SETTINGS = `
Settings come from the environment:
  BERTH_STORE            a folder, or s3://bucket/prefix (the data folder)
  BERTH_ENVIRONMENT      the environment, unless --env names one
  BERTH_S3_ENDPOINT, BERTH_S3_REGION, AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY
                         for a bucket
The panel serves the manual at /docs/releasing.`

export function addRemotesCommands(berth: Command, surroundings: Surroundings): void {
  const group = berth
    .command('remotes')
    .description('publish remotes, and pin their versions in each environment')
    .addHelpText('after', SETTINGS)
  addVersionCommands(group.commandsGroup('Versions:'), surroundings)
  addChangingCommands(group.commandsGroup('Changing an environment:'), surroundings)
  addReadingCommands(group.commandsGroup('Looking at environments:'), surroundings)
  addProjectCommands(group.commandsGroup('Writing a remote:'), surroundings)
}
