import { hide } from '@berth/deploy/secrets'
import { examine } from '../doctor/examine.ts'
import type { Finding, Verdict } from '../doctor/finding.ts'
import { PATIENCE_MS } from '../doctor/installation.ts'
import { counted } from '../http/wording.ts'
import type { Surroundings } from './surroundings.ts'

const SECRET_VARIABLE = /^(BERTH|AWS)_.*(KEY|PASSWORD|TOKEN)$/
const PASSWORD_IN_URL = /(?<=:\/\/[^:/]*:).+(?=@)|(?<=[?&]password=)[^&]+/
/** Hiding a shorter one would show it by the gaps that it leaves in ordinary words. */
const SHORTEST_HIDDEN = 6

export interface DoctorOptions {
  json?: boolean
  patienceMs?: number
}

/** `berth doctor`. It changes nothing. */
export async function doctor(
  surroundings: Pick<Surroundings, 'env' | 'stdout' | 'exitCode'>,
  { json = false, patienceMs = PATIENCE_MS }: DoctorOptions,
): Promise<void> {
  const { env, stdout } = surroundings
  const secrets = secretsIn(env)
  const findings = (await examine(env, patienceMs)).map(({ check, status, message, fix }) => ({
    check,
    status,
    message: fitToPrint(message, secrets),
    fix,
  }))
  const ok = !findings.some(({ status }) => status === 'fail')
  stdout.write(`${json ? JSON.stringify({ ok, findings }, null, 2) : asLines(findings)}\n`)
  if (!ok) surroundings.exitCode = 1
}

function asLines(findings: Finding[]): string {
  const width = Math.max(...findings.map(({ check }) => check.length))
  const lines = findings.map(({ check, status, message, fix }) => {
    const mark = status === 'fail' || status === 'warn' ? status.toUpperCase() : status
    return `${mark.padEnd(4)}  ${check.padEnd(width)}  ${message}${fix ? ` Fix: ${fix}` : ''}`
  })
  const count = (wanted: Verdict['status']): number =>
    findings.filter(({ status }) => status === wanted).length
  const totals = `${counted(count('fail'), 'failure')}, ${counted(count('warn'), 'warning')}.`
  return [...lines, '', totals].join('\n')
}

function secretsIn(env: NodeJS.ProcessEnv): string[] {
  return Object.entries(env)
    .filter(([name]) => /^(BERTH|AWS)_/.test(name))
    .map(([name, value = '']) =>
      SECRET_VARIABLE.test(name) ? value.trim() : (PASSWORD_IN_URL.exec(value)?.[0] ?? ''),
    )
    .filter((secret) => secret.length >= SHORTEST_HIDDEN)
}

/** A message may quote a library or a server, which may quote anything. */
function fitToPrint(message: string, secrets: string[]): string {
  return hide(message, secrets).replace(/[\s\p{Cc}]+/gu, ' ')
}
