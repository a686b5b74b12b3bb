/** The store, the mail server and the proxy. */

import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Config } from '../config.ts'
import { messageOf } from '../errors.ts'
import { isLoopback } from '../features/mail/settings.ts'
import { tryMailServer } from '../features/mail/smtp.ts'
import { counted } from '../http/wording.ts'
import { VERSION } from '../version.ts'
import { FrontEnd } from '../web/front-end.ts'
import { packageRoot } from '../web/package-root.ts'
import { fail, ok, orElse, skip, type Verdict, warn } from './finding.ts'

/** Reads the pins as a panel without a cache would, so that no copy hides a store that is down. */
export async function checkRemotes(config: Config): Promise<Verdict[]> {
  const dataDir = await mkdtemp(join(tmpdir(), 'berth-doctor-'))
  try {
    const frontEnd = new FrontEnd({
      root: packageRoot,
      version: VERSION,
      settings: { ...config, dataDir },
      devServers: new Map(),
      onFault: () => undefined,
    })
    const remotes = await frontEnd.remotes()
    const origin = config.environment
      ? `as pinned by ${config.environment} in ${config.bucket.address}`
      : 'as bundled'
    return orElse(
      [
        !(await frontEnd.host()) && fail('The front end is not built.', 'Run "npm run build".'),
        ...remotes.flatMap(({ problems }) => problems.map(({ message }) => fail(message))),
      ],
      `${counted(remotes.length, 'remote')}, ${origin}.`,
    )
  } finally {
    await rm(dataDir, { recursive: true, force: true })
  }
}

export async function checkMail({ mail }: Config): Promise<Verdict> {
  if (!mail) return skip('BERTH_SMTP_URL is not set, so no mail is sent.')
  const server = `${mail.server.host}, port ${mail.server.port}`
  const problem = await tryMailServer(mail.server)
  return problem === null
    ? ok(`${server}, takes the connection${mail.server.login ? ' and the login' : ''}.`)
    : fail(`${server}: ${problem}`, 'Check BERTH_SMTP_URL, then run "berth mail test".')
}

export async function checkAddress(config: Config, patienceMs: number): Promise<Verdict[]> {
  const { publicUrl, host, trustedProxies } = config
  if (!publicUrl) {
    const fix = 'Put a proxy with TLS in front, and set BERTH_URL to its address.'
    return orElse(
      [!isLoopback(host) && warn(`Berth listens on ${host}, and BERTH_URL is not set.`, fix)],
      `BERTH_URL is not set, and Berth listens only on ${host}.`,
    )
  }
  const { origin, protocol, hostname } = publicUrl
  const silence = await whyNotReady(publicUrl, patienceMs / 2)
  return orElse(
    [
      protocol === 'http:' &&
        !isLoopback(hostname.replace(/^\[|\]$/g, '')) &&
        warn(`Passwords reach ${origin} unencrypted.`, 'Put a proxy with TLS in front.'),
      protocol === 'https:' &&
        trustedProxies.length === 0 &&
        warn(
          "Every visitor has the proxy's address, in the activity log and for limits.",
          'Set BERTH_TRUSTED_PROXIES to that address.',
        ),
      silence !== null &&
        warn(
          `${origin}/readyz is not ready from here: ${silence}.`,
          'Check that the panel runs, and the name, certificate and proxy of BERTH_URL.',
        ),
    ],
    `${origin} answers.`,
  )
}

async function whyNotReady(panel: URL, patienceMs: number): Promise<string | null> {
  try {
    const signal = AbortSignal.timeout(Math.ceil(patienceMs))
    const response = await fetch(new URL('/readyz', panel), { signal, redirect: 'manual' })
    const isBerth = (await response.text()) === JSON.stringify({ status: 'ready' })
    if (!response.ok) return `it answers ${response.status}`
    return isBerth ? null : 'what answers is not Berth'
  } catch (error) {
    return messageOf(error instanceof Error && error.cause ? error.cause : error)
  }
}
