import { formatNodeAddress } from '@berth/contracts'
import type { Leftover } from '../../drivers/conformance/leftovers.ts'
import { HOSTNAME } from '../../drivers/conformance/machines.ts'
import { counted } from '../../http/wording.ts'
import { oneLine } from '../remotes/output.ts'
import type { Plan } from './plan.ts'
import type { Progress, Result } from './results.ts'

export interface Screen {
  write(text: string): unknown
  /** Only a terminal has them. */
  columns?: number
}

const WORDS: Record<Result['result'], string> = {
  works: 'works',
  fails: 'FAILS',
  not_supported: 'not supported',
  not_run: 'not run',
}
const WORD_WIDTH = 15
const ERASE_LINE = '\r\x1b[K'

export function announcement({ node, moveTo, template, rig, ...plan }: Plan): string[] {
  const { settings } = node
  const kind = settings.driver === 'libvirt' ? 'libvirt' : 'Proxmox VE'
  const place =
    'fqdn' in settings
      ? formatNodeAddress({ host: settings.fqdn, port: settings.port })
      : 'this machine'
  const { vm_storage, backup_storage, iso_storage, network } = settings
  return [
    `Checking ${node.name}: ${kind} ${plan.version}${plan.simulated ? ', simulated,' : ''} on ${place}.`,
    '',
    `It makes VM ${rig.firstVmid} ("${HOSTNAME}") from template ${template.vmid} (${template.name}), and removes it again.`,
    `  The VM has 1 GiB of memory, a disk on ${vm_storage}, and no usable address on ${network}.`,
    ...(backup_storage ? [`  Its backups go to ${backup_storage}, and are removed too.`] : []),
    ...(rig.abilities.download && iso_storage
      ? [`  An ISO is downloaded to ${iso_storage}, and removed too.`]
      : []),
    ...(moveTo ? [`  It moves to ${moveTo.name} and back.`] : []),
    'No other VM is changed. Ctrl+C stops the check, and cleans up.',
    ...plan.warnings.flatMap((warning) => ['', `Warning: ${warning}`]),
  ]
}

/** On a terminal, the check that is under way shows until its result takes its place. */
export function progressOn(screen: Screen): Progress {
  let lastArea = ''
  return {
    begins(area, check): void {
      if (area !== lastArea) screen.write(`\n${area}\n`)
      lastArea = area
      if (screen.columns) screen.write(row('…', check).slice(0, screen.columns - 1))
    },
    ended({ result, check, reason }): void {
      const lines = [
        row(WORDS[result], check),
        ...(reason ? [row('', `↳ ${oneLine(reason)}`)] : []),
      ]
      screen.write(`${screen.columns ? ERASE_LINE : ''}${lines.join('\n')}\n`)
    },
    lostNode(): void {
      screen.write('\nThe node no longer answers, so the remaining checks are not run.\n')
    },
  }
}

export function totalsOf(results: Result[]): Record<Result['result'], number> {
  const totals = { works: 0, fails: 0, not_supported: 0, not_run: 0 }
  for (const { result } of results) totals[result]++
  return totals
}

export function summary(results: Result[], leftovers: Leftover[]): string[] {
  const { works, fails, not_supported, not_run } = totalsOf(results)
  const failures = results.filter(({ result }) => result === 'fails')
  return [
    '',
    `${counted(results.length, 'check')}: ${works} passed, ${fails} failed, ${not_supported} not supported, ${not_run} not run.`,
    ...failures.map(({ area, check }) => `  Failed in ${area}: ${check}`),
    ...(leftovers.length === 0
      ? ['All that the check made has been removed.']
      : remains(leftovers)),
  ]
}

export function remains(leftovers: Leftover[]): string[] {
  return [
    'These may still be on the node. Remove them by hand:',
    ...leftovers.map(({ what, reason }) => `  ${what}: ${oneLine(reason)}`),
  ]
}

function row(word: string, text: string): string {
  return `  ${word.padEnd(WORD_WIDTH)}${text}`
}
