import { readFileSync } from 'node:fs'
import { createSecureContext } from 'node:tls'
import { DEFAULT_COTERM_PORT, integer, optional, text } from '@berth/contracts'
import * as v from 'valibot'
import { type Config, logLevel, origin } from '../config.ts'
import { messageOf } from '../errors.ts'
import { readEnvironment } from '../system/read-environment.ts'
import { StartupError } from '../startup-error.ts'

export interface GatewayConfig extends Pick<Config, 'host' | 'port' | 'logLevel'> {
  panelUrl: URL
  tokenId: string
  token: string
  /** Null for plain HTTP, as behind a proxy. */
  tls: { cert: Buffer; key: Buffer } | null
  mostConsoles: number
}

const credentials = v.pipe(
  text(),
  // Some readers of environment files keep the quotes that a shell needs around the bar.
  v.transform((value) => value.replace(/^['"‘“](.*)['"’”]$/, '$1')),
  v.regex(/^[\w-]{16}\|[\w-]{64}$/, 'Must be token_id|token, as the panel showed it, in quotes.'),
)

const environment = v.object({
  BERTH_URL: optional(origin),
  CONVOY_URL: optional(origin),
  BERTH_COTERM_TOKEN: optional(credentials),
  COTERM_TOKEN: optional(credentials),
  BERTH_COTERM_HOST: optional(text(253)),
  BERTH_COTERM_PORT: optional(integer(0, 65_535)),
  BERTH_COTERM_TLS_CERT: optional(text(4096)),
  BERTH_COTERM_TLS_KEY: optional(text(4096)),
  BERTH_COTERM_MAX_CONSOLES: optional(integer(1, 100_000)),
  BERTH_LOG_LEVEL: optional(logLevel),
})

export function readGatewayConfig(variables: NodeJS.ProcessEnv): GatewayConfig {
  const set = readEnvironment(environment, variables)
  const panelUrl = set.BERTH_URL ?? set.CONVOY_URL
  const [tokenId, token] = (set.BERTH_COTERM_TOKEN ?? set.COTERM_TOKEN)?.split('|') ?? []
  if (!panelUrl || !tokenId || !token) {
    const lines = [
      !panelUrl && "BERTH_URL: Must be set to the panel's address.",
      !token && 'BERTH_COTERM_TOKEN: Must be set. The panel shows it when you create the coterm.',
    ]
    throw new StartupError(lines.filter(Boolean).join('\n'))
  }
  return {
    panelUrl,
    tokenId,
    token,
    host: set.BERTH_COTERM_HOST ?? '0.0.0.0',
    port: set.BERTH_COTERM_PORT ?? DEFAULT_COTERM_PORT,
    tls: readTls(set.BERTH_COTERM_TLS_CERT, set.BERTH_COTERM_TLS_KEY),
    mostConsoles: set.BERTH_COTERM_MAX_CONSOLES ?? 500,
    logLevel: set.BERTH_LOG_LEVEL ?? 'info',
  }
}

function readTls(certFile: string | null, keyFile: string | null): GatewayConfig['tls'] {
  if (certFile === null && keyFile === null) return null
  const names = 'BERTH_COTERM_TLS_CERT and BERTH_COTERM_TLS_KEY'
  if (certFile === null || keyFile === null)
    throw new StartupError(`${names}: Set both, or neither.`)
  try {
    const tls = { cert: readFileSync(certFile), key: readFileSync(keyFile) }
    createSecureContext(tls)
    return tls
  } catch (error) {
    // A key that was given in place of its file must not be repeated.
    const cause = messageOf(error).replace(keyFile, 'BERTH_COTERM_TLS_KEY')
    throw new StartupError(
      `${names}: Must be the PEM files of a certificate and its key (${cause}).`,
    )
  }
}
