/** Each command loads its code when it runs, so that a pipeline's does not wait for the panel's. */

import { inspect } from 'node:util'
import { Refusal } from '@berth/deploy'
import { Command } from 'commander'
import { addDataCommands } from './commands/data-arguments.ts'
import type { ImportFlags } from './commands/import-convoy.ts'
import { addNodeCommands } from './commands/node-check/arguments.ts'
import type { RecoveryOptions } from './commands/recovery.ts'
import { addRemotesCommands } from './commands/remotes/index.ts'
import type { ResetOptions } from './commands/reset-password.ts'
import type { SimulateOptions } from './commands/simulate-node.ts'
import type { ServeOptions } from './commands/serve.ts'
import { describeError } from './describe-error.ts'
import { StartupError } from './startup-error.ts'
import { VERSION } from './version.ts'

const SETTINGS = `
Settings come from the environment:
  BERTH_DATA_DIR         embedded database, key and published remotes (.data)
  BERTH_DATABASE_URL     use this PostgreSQL database instead of the embedded one
  BERTH_HOST, BERTH_PORT where to listen (127.0.0.1 and 3000)
  BERTH_URL              the public address, for a proxy and for links in mail
  BERTH_ADMIN_EMAIL, BERTH_ADMIN_PASSWORD
                         the first admin, in an empty database
  BERTH_STORE, BERTH_ENVIRONMENT
                         where remotes are published, and whose pins to follow
  BERTH_SMTP_URL         send mail through smtp://user:password@host:587
  BERTH_MAIL_FROM        the sender of that mail
  BERTH_LIBVIRT_SHELL    allow a local libvirt node, through this root shell (sudo -n sh)
The panel serves the full list at /docs/operations.`

const GATEWAY_SETTINGS = `
Settings come from the environment:
  BERTH_URL                  the panel's address (or CONVOY_URL)
  BERTH_COTERM_TOKEN         token_id|token, from the panel's Coterms page (or COTERM_TOKEN)
  BERTH_COTERM_HOST, BERTH_COTERM_PORT
                             where to listen (0.0.0.0 and 2115)
  BERTH_COTERM_TLS_CERT, BERTH_COTERM_TLS_KEY
                             PEM files, to serve TLS without a proxy
  BERTH_COTERM_MAX_CONSOLES  how many may be open at once (500)
The panel serves the guide at /docs/coterms.`

const IMPORT_HELP = `
Convoy's API token comes from BERTH_IMPORT_TOKEN, --token-file or a hidden prompt.
Use the panel's other settings. On the embedded database, stop the panel first.
The panel serves the guide at /docs/importing.`

const PREFACES: Record<string, string> = {
  serve: 'Berth cannot start. ',
  worker: 'The worker cannot start. ',
  coterm: 'The coterm cannot start. ',
}

const berth = new Command('berth')
  .description('A control panel for selling and running virtual servers.')
  .version(VERSION)
  .showHelpAfterError()

berth
  .command('serve')
  .description('run the panel, its jobs and its watcher')
  .option('--demo', 'also run a simulated node, and add it to an empty database')
  .option('--no-worker', 'only answer requests, and leave the rest to "berth worker"')
  .addHelpText('after', SETTINGS)
  .action(async (options: ServeOptions) => (await import('./commands/serve.ts')).serve(options))

berth
  .command('worker')
  .description('run the jobs, the watcher and all other background work; needs PostgreSQL')
  .addHelpText('after', SETTINGS)
  .action(async () => (await import('./commands/serve.ts')).work())

berth
  .command('doctor')
  .description('check the settings, the database, the processes and each node; changes nothing')
  .option('--json', 'print the findings as JSON')
  .addHelpText('after', `\nThe exit status is 1 if a check fails.\n${SETTINGS}`)
  .action(async (options: { json?: true }) => {
    await (await import('./commands/doctor.ts')).doctor(process, options)
    // Whatever a check gave up on may still be waiting.
    process.stdout.write('', () => process.exit())
  })

berth
  .command('coterm')
  .description("run a console gateway, which needs no database and no node's secret")
  .addHelpText('after', GATEWAY_SETTINGS)
  .action(async () => (await import('./gateway/command.ts')).runGateway())

berth
  .command('simulate-node')
  .description('run a simulated Proxmox VE node alone, to try the guided set-up on')
  .option('--port <number>', 'where it listens on the loopback address', '8006')
  .option('--members <number>', 'make it a cluster of this many nodes', '1')
  .action(async (options: SimulateOptions) =>
    (await import('./commands/simulate-node.ts')).simulateNode(
      process,
      options,
      new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve)),
    ),
  )

addDataCommands(berth, process)
addNodeCommands(berth, process)
addRemotesCommands(berth, process)

berth
  .command('recovery')
  .description('after a restore, show how the nodes differ; the panel is paused until you accept')
  .option('--accept <digest>', 'accept the report that ended with this digest')
  .option('--json', 'print the report as JSON')
  .addHelpText('after', `\nOn the embedded database, stop the panel first.\n${SETTINGS}`)
  .action(async (options: RecoveryOptions) =>
    (await import('./commands/recovery.ts')).recovery(process, options),
  )

berth
  .command('user')
  .description('manage users')
  .command('reset-password')
  .description('give a user a new password, print it, and sign them out everywhere')
  .argument('<email>', "the user's e-mail; an unknown one lists the admins")
  .option('--password-stdin', 'take the password from the first line of standard input')
  .option('--remove-two-factor', 'also turn off two-factor sign-in for this user')
  .addHelpText('after', `\nOn the embedded database, stop the panel first.\n${SETTINGS}`)
  .action(async (email: string, options: ResetOptions) =>
    (await import('./commands/reset-password.ts')).resetPassword(process, email, options),
  )

berth
  .command('import')
  .description('move here from another panel')
  .command('convoy')
  .description('copy a Convoy panel through its API, and adopt its VMs; safe to repeat')
  .argument('<address>', 'such as https://panel.example.com')
  .option('--dry-run', 'say what would happen, and change nothing')
  .option('--cut-over', 'the last run: Berth takes charge of the servers')
  .option('--token-file <file>', "read Convoy's API token from this file")
  .option('--nodes <file>', "read the nodes' tokens and fingerprints from this JSON file")
  .option('--takeover', "adopt VMs that carry another Berth installation's marker")
  .option(
    '--trust-addresses',
    "also accept VMs that have no address filter, and so bind them to Convoy's addresses",
  )
  .option('--allow-http', 'send the token unencrypted to an http:// address')
  .option('--json', 'print the report as JSON')
  .addHelpText('after', IMPORT_HELP)
  .action(async (address: string, flags: ImportFlags) =>
    (await import('./commands/import-convoy.ts')).importConvoy(process, address, flags),
  )

berth
  .command('mail')
  .description('check the mail settings')
  .command('test')
  .description("send a test mail at once, and print the SMTP server's answer")
  .argument('<address>', 'where to send it')
  .addHelpText('after', SETTINGS)
  .action(async (address: string) =>
    (await import('./commands/mail-test.ts')).testMail(process, address),
  )

// Node would print every field of the error, and a database's holds the row.
process.on('uncaughtException', (error) => {
  const { stack, message, type: _, ...rest } = describeError(error)
  process.stderr.write(`${stack ?? message}\n${inspect(rest, { depth: null })}\n`)
  process.exit(1)
})

try {
  await berth.parseAsync()
} catch (error) {
  if (!(error instanceof StartupError || error instanceof Refusal)) throw error
  const preface = PREFACES[berth.args[0] ?? ''] ?? ''
  process.stderr.write(`${preface}${error.message}\n`)
  process.exitCode = 1
}
