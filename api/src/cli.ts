import { Refusal } from '@berth/deploy'
import { Command } from 'commander'
import { testMail } from './commands/mail-test.ts'
import { addRemotesCommands } from './commands/remotes/index.ts'
import { type ResetOptions, resetPassword } from './commands/reset-password.ts'
import { GATEWAY_SETTINGS, runGateway } from './gateway/command.ts'
import { type SimulateOptions, simulateNode } from './commands/simulate-node.ts'
import { serve } from './serve.ts'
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
The panel serves the full list at /docs/operations.`

const PREFACES: Record<string, string> = {
  serve: 'Berth cannot start. ',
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
  .addHelpText('after', SETTINGS)
  .action(serve)

berth
  .command('coterm')
  .description("run a console gateway, which needs no database and no node's secret")
  .addHelpText('after', GATEWAY_SETTINGS)
  .action(runGateway)

berth
  .command('simulate-node')
  .description('run a simulated Proxmox VE node alone, to try the guided set-up on')
  .option('--port <number>', 'where it listens on the loopback address', '8006')
  .option('--members <number>', 'make it a cluster of this many nodes', '1')
  .action((options: SimulateOptions) =>
    simulateNode(
      process,
      options,
      new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve)),
    ),
  )

addRemotesCommands(berth, process)

berth
  .command('user')
  .description('manage users')
  .command('reset-password')
  .description('give a user a new password, print it, and sign them out everywhere')
  .argument('<email>', "the user's e-mail; an unknown one lists the admins")
  .option('--password-stdin', 'take the password from the first line of standard input')
  .option('--remove-two-factor', 'also turn off two-factor sign-in for this user')
  .addHelpText('after', `\nOn the embedded database, stop the panel first.\n${SETTINGS}`)
  .action((email: string, options: ResetOptions) => resetPassword(process, email, options))

berth
  .command('mail')
  .description('check the mail settings')
  .command('test')
  .description("send a test mail at once, and print the SMTP server's answer")
  .argument('<address>', 'where to send it')
  .addHelpText('after', SETTINGS)
  .action((address: string) => testMail(process, address))

try {
  await berth.parseAsync()
} catch (error) {
  if (!(error instanceof StartupError || error instanceof Refusal)) throw error
  const preface = PREFACES[berth.args[0] ?? ''] ?? ''
  process.stderr.write(`${preface}${error.message}\n`)
  process.exitCode = 1
}
