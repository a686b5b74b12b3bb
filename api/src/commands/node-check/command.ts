import { readConfig } from '../../config.ts'
import { Bench } from '../../drivers/conformance/bench.ts'
import type { Area } from '../../drivers/conformance/check.ts'
import { DriverError } from '../../drivers/driver.ts'
import { messageOf } from '../../errors.ts'
import { StartupError } from '../../startup-error.ts'
import { DEFAULT_TIMING } from '../../timing.ts'
import { printable } from '../remotes/output.ts'
import type { CheckFlags } from './arguments.ts'
import { INTERRUPTED_EXIT_CODE, interruptionOf } from './interruption.ts'
import { areasOf, type Plan, planFor } from './plan.ts'
import { announcement, progressOn, remains, summary, totalsOf } from './print.ts'
import { runAreas } from './results.ts'
import { subjectsOf } from './subjects.ts'

/** `berth node check`: the drivers' conformance suite, on an operator's own node. */
export async function checkNode(
  terminal: NodeJS.Process,
  idOrName: string | undefined,
  flags: CheckFlags,
): Promise<void> {
  const screen = flags.json ? terminal.stderr : terminal.stdout
  const say = (lines: string[]): void => void screen.write(`${printable(lines.join('\n'))}\n`)
  const printJson = (json: object): void => {
    if (flags.json) terminal.stdout.write(`${JSON.stringify(json, null, 2)}\n`)
  }

  const { plan, areas } = await prepare(terminal, idOrName, flags).catch((error: unknown) => {
    if (!(error instanceof StartupError || error instanceof DriverError)) throw error
    printJson({ ok: false, error: messageOf(error) })
    throw new StartupError(printable(messageOf(error)))
  })

  const signal = interruptionOf(terminal, () => {
    say([
      '',
      ...remains(bench.unremoved().map((what) => ({ what, reason: 'Cleaning up was cut short.' }))),
    ])
    terminal.exit(INTERRUPTED_EXIT_CODE)
  })
  signal.addEventListener('abort', () =>
    say(['', 'Interrupted. Cleaning up, which another Ctrl+C would cut short.']),
  )
  const bench = new Bench(plan.rig, signal)
  say(announcement(plan))
  const checks = await runAreas(bench, areas, progressOn(screen))
  const leftovers = await bench.close()

  say(summary(checks, leftovers))
  const totals = totalsOf(checks)
  const ok = totals.fails === 0 && leftovers.length === 0 && !signal.aborted
  const { node, version, simulated, warnings, template } = plan
  printJson({
    ok,
    interrupted: signal.aborted,
    node: { name: node.name, driver: node.settings.driver ?? 'proxmox', version, simulated },
    template: template.vmid,
    warnings,
    totals,
    checks,
    leftovers,
  })
  if (!ok) terminal.exitCode = signal.aborted ? INTERRUPTED_EXIT_CODE : 1
}

async function prepare(
  terminal: NodeJS.Process,
  idOrName: string | undefined,
  flags: CheckFlags,
): Promise<{ plan: Plan; areas: readonly Area[] }> {
  const areas = areasOf(flags)
  const config = readConfig(terminal.env)
  const options = { deadlineMs: DEFAULT_TIMING.nodeRequest, libvirtShell: config.libvirtShell }
  const subjects = await subjectsOf(idOrName, { terminal, config, options, flags })
  return { areas, plan: await planFor(subjects, options, flags) }
}
