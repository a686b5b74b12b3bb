import type { Command } from 'commander'

export interface RestoreFlags {
  replace?: boolean
  /** False for `--no-migrate`. */
  migrate?: boolean
  keyFile?: string
  check?: boolean
}

export interface RotateFlags {
  newKeyFile?: string
}

const GUIDE = `Run it with the panel's settings, as the panel's user.
The panel serves the guide at /docs/panel-backups.`

export function addDataCommands(berth: Command, terminal: NodeJS.Process): void {
  berth
    .command('backup')
    .description("save the panel's database to one encrypted file, while the panel runs or not")
    .argument('[file]', 'a new file, or a folder to make one in (default: this folder)')
    .addHelpText('after', `\nThe key is not in the file, and a restore needs it.\n${GUIDE}`)
    .action(async (file: string | undefined) =>
      (await import('./backup.ts')).backup(terminal, file),
    )

  berth
    .command('restore')
    .description('load a backup into the embedded database or PostgreSQL, wherever it was taken')
    .argument('<file>', 'made by "berth backup", or before an upgrade')
    .option('--replace', 'restore over existing data, and keep a backup of that')
    .option('--key-file <file>', "the backup's key, if it is not this panel's")
    .option('--no-migrate', "keep the backup's schema, to go back to the release that had it")
    .option('--check', 'verify the file and its key, and change nothing')
    .addHelpText('after', `\nStop the panel and its workers first.\n${GUIDE}`)
    .action(async (file: string, flags: RestoreFlags) =>
      (await import('./restore.ts')).restore(terminal, file, flags),
    )

  berth
    .command('key')
    .description('manage the encryption key')
    .command('rotate')
    .description('encrypt every stored secret with a new key')
    .option('--new-key-file <file>', 'take the new key from this file; needed with BERTH_KEY')
    .addHelpText('after', `\nStop the panel and its workers first.\n${GUIDE}`)
    .action(async (flags: RotateFlags) =>
      (await import('./rotate-key.ts')).rotateKey(terminal, flags),
    )
}
