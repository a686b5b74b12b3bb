import { Refusal as FileRefusal } from '@berth/deploy'
import { readConfig } from '../config.ts'
import { openExistingDatabase } from '../database/open-existing.ts'
import { messageOf } from '../errors.ts'
import { currentPause } from '../features/recovery/hold.ts'
import { Refusal } from '../http/refusals.ts'
import { parseAccessFile } from '../import/access-file.ts'
import { originOf, tokenIn } from '../import/convoy/input.ts'
import { ConvoyClient } from '../import/convoy/client.ts'
import { readSource } from '../import/convoy/read.ts'
import { carryOut } from '../import/import.ts'
import { Ledger } from '../import/ledger.ts'
import { linesOf } from '../import/print.ts'
import { Report } from '../import/report.ts'
import type { Run } from '../import/run.ts'
import { openInstallation } from '../installation/installation.ts'
import { createLogger } from '../log.ts'
import { StartupError } from '../startup-error.ts'
import { askerOn, type Terminal } from './prompt.ts'
import { readNamedFile } from './read-file.ts'
import { printable } from './remotes/output.ts'

export interface ImportFlags {
  dryRun?: boolean
  cutOver?: boolean
  tokenFile?: string
  nodes?: string
  takeover?: boolean
  trustAddresses?: boolean
  allowHttp?: boolean
  json?: boolean
}

/** `berth import convoy`. Progress and questions go to standard error, the report to standard output. */
export async function importConvoy(
  terminal: Terminal,
  address: string,
  flags: ImportFlags,
): Promise<void> {
  const print = (text: string): void => void terminal.stdout.write(`${text}\n`)
  const run = await runImport(terminal, address, flags).catch((error: unknown) => {
    const message = `${printable(messageOf(error))}\nNo record was changed.`
    if (flags.json) print(JSON.stringify({ ok: false, error: message }, null, 2))
    const isExpected = [StartupError, Refusal, FileRefusal].some((kind) => error instanceof kind)
    throw isExpected ? new StartupError(message) : error
  })
  const { report, dryRun, isCutOver } = run
  const ok = report.obstacles.length === 0
  const json = Object.assign({ ok, dry_run: dryRun, cut_over: isCutOver }, report)
  print(flags.json ? JSON.stringify(json, null, 2) : linesOf(report, run).join('\n'))
  if (!ok) terminal.exitCode = 1
}

async function runImport(terminal: Terminal, address: string, flags: ImportFlags): Promise<Run> {
  const config = readConfig(terminal.env)
  const origin = originOf(address, flags)
  const access = flags.nodes ? parseAccessFile(await readNamedFile(flags.nodes), flags.nodes) : {}
  const say = (line: string): void => void terminal.stderr.write(`${printable(line)}\n`)
  const client = new ConvoyClient(origin, tokenIn(await typedToken(terminal, flags)), say)

  const db = await openExistingDatabase(config, createLogger(config.logLevel))
  try {
    const installation = await openInstallation(db, config)
    if (await currentPause(db)) {
      throw new StartupError('Berth is paused after a restore. Run "berth recovery" first.')
    }
    const ledger = await Ledger.open(db)
    say(`Reading ${origin}.`)
    const { dryRun = false, cutOver = false, takeover = false, trustAddresses = false } = flags
    const isCutOver = cutOver || ledger.isCutOver
    const source = await readSource(client)
    const run = {
      db,
      installation,
      source,
      ledger,
      dryRun,
      isCutOver,
      takeover,
      trustAddresses,
      say,
      report: new Report(),
    }
    await carryOut(run, access, askerOn(terminal))
    return run
  } finally {
    await Promise.all([client.close(), db.close()])
  }
}

async function typedToken(terminal: Terminal, { tokenFile }: ImportFlags): Promise<string> {
  if (tokenFile) return (await readNamedFile(tokenFile)).toString()
  const token =
    terminal.env.BERTH_IMPORT_TOKEN?.trim() ||
    (await askerOn(terminal)?.("Convoy's API token: ", { hidden: true }))
  if (token) return token
  throw new StartupError("Give Convoy's API token in BERTH_IMPORT_TOKEN, or with --token-file.")
}
