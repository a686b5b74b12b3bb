import { isIP } from 'node:net'
import {
  email,
  integer,
  matching,
  oneOf,
  optional,
  optionalPassword,
  panelPassword,
  text,
} from '@berth/contracts'
import * as v from 'valibot'
import { rateSettings } from './features/limits/settings.ts'
import { type MailSettings, sender, smtpUrl } from './features/mail/settings.ts'
import { DEFAULT_RATES, type Rates } from './limits.ts'
import { readEnvironment } from './system/read-environment.ts'
import { StartupError } from './startup-error.ts'
import { readStoreSettings, type StoreSettings } from './store-settings.ts'
import { DEFAULT_TIMING } from './timing.ts'

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const

export interface Config extends StoreSettings {
  /** Where browsers find the store's `remotes/`. Null if the panel serves them. */
  remotesUrl: URL | null
  /** Null for the embedded database. */
  databaseUrl: string | null
  host: string
  port: number
  /** Where a worker answers health checks and scrapes. Null if it does not. */
  workerPort: number | null
  /** Null turns the metrics off. */
  metricsToken: string | null
  publicUrl: URL | null
  trustedProxies: string[]
  /** Infinity for one that is off. */
  rates: Rates
  /** Null to keep the key in the data folder. */
  key: string | null
  /** How many of the backups made before migrations are kept. With 0, none is made. */
  upgradeBackups: number
  firstAdmin: { email: string; password: string | null }
  /** How many times faster than life the demo's node works. */
  demoSpeed: number
  /** How many members the demo's cluster has. */
  demoNodes: number
  /** Between surveys of each cluster. */
  surveyMs: number
  /** Null where no mail is sent. */
  mail: MailSettings | null
  /** The private addresses and subnets that webhooks may be sent to. */
  webhookSubnets: string[]
  /** The command that gives a root shell on a local libvirt node. Null refuses such nodes. */
  libvirtShell: string | null
  logLevel: (typeof LOG_LEVELS)[number]
}

export const logLevel = v.pipe(v.string(), v.trim(), v.toLowerCase(), oneOf(LOG_LEVELS))

export const origin = v.pipe(
  matching(/^https?:\/\/[^/?#@]+\/?$/i, 'Must be like https://panel.example.com, with no path.'),
  v.url('Must be a web address.'),
  v.transform((address) => new URL(address)),
)

/** It goes into the content security policy, which has no way to spell other hosts or characters. */
const remotesUrl = v.pipe(
  v.string(),
  v.trim(),
  v.regex(
    /^https?:\/\/[a-z0-9.-]+(:\d+)?(\/[\w.~%/-]*)?$/i,
    'Must be like https://cdn.example.com/berth/remotes, with no query.',
  ),
  v.url('Must be a web address.'),
  v.transform((address) => new URL(address.replace(/(?<!\/)\/*$/, '/'))),
)

const subnets = v.pipe(
  text(4096),
  v.transform((list) => list.split(/[\s,]+/).filter(Boolean)),
  v.everyItem(isSubnet, 'Must be addresses or subnets, separated by commas.'),
)

const environment = v.object({
  BERTH_DATABASE_URL: optional(
    matching(/^postgres(ql)?:\/\//, 'Must be like postgres://user:password@host/database.', 4096),
  ),
  BERTH_HOST: optional(text(253)),
  BERTH_PORT: optional(integer(0, 65_535)),
  BERTH_WORKER_PORT: optional(integer(0, 65_535)),
  BERTH_METRICS_TOKEN: optional(
    matching(/^[!-~]{16,}$/, 'Must be 16 or more ASCII characters, without spaces.'),
  ),
  BERTH_URL: optional(origin),
  BERTH_REMOTES_URL: optional(remotesUrl),
  BERTH_TRUSTED_PROXIES: optional(subnets),
  BERTH_RATE_LIMITS: optional(rateSettings),
  BERTH_KEY: optional(text()),
  BERTH_UPGRADE_BACKUPS: optional(integer(0, 100)),
  BERTH_ADMIN_EMAIL: optional(email()),
  BERTH_ADMIN_PASSWORD: optionalPassword(panelPassword()),
  BERTH_DEMO_SPEED: optional(integer(1, 100)),
  BERTH_DEMO_NODES: optional(integer(1, 4)),
  BERTH_SURVEY_SECONDS: optional(integer(1, 60)),
  BERTH_SMTP_URL: optional(smtpUrl),
  BERTH_MAIL_FROM: optional(sender),
  BERTH_WEBHOOK_SUBNETS: optional(subnets),
  BERTH_LIBVIRT_SHELL: optional(text(4096)),
  BERTH_LOG_LEVEL: optional(logLevel),
})

export function readConfig(variables: NodeJS.ProcessEnv): Config {
  const set = readEnvironment(environment, variables)
  if (set.BERTH_URL?.protocol === 'https:' && set.BERTH_REMOTES_URL?.protocol === 'http:') {
    throw new StartupError(
      'BERTH_REMOTES_URL: Must use HTTPS as BERTH_URL does, or browsers block it.',
    )
  }
  return {
    ...readStoreSettings(variables),
    remotesUrl: set.BERTH_REMOTES_URL,
    databaseUrl: set.BERTH_DATABASE_URL,
    host: set.BERTH_HOST ?? '127.0.0.1',
    port: set.BERTH_PORT ?? 3000,
    workerPort: set.BERTH_WORKER_PORT,
    metricsToken: set.BERTH_METRICS_TOKEN,
    publicUrl: set.BERTH_URL,
    trustedProxies: set.BERTH_TRUSTED_PROXIES ?? [],
    rates: set.BERTH_RATE_LIMITS ?? DEFAULT_RATES,
    key: set.BERTH_KEY,
    upgradeBackups: set.BERTH_UPGRADE_BACKUPS ?? 3,
    firstAdmin: {
      email: set.BERTH_ADMIN_EMAIL ?? 'admin@example.com',
      password: set.BERTH_ADMIN_PASSWORD,
    },
    demoSpeed: set.BERTH_DEMO_SPEED ?? 1,
    demoNodes: set.BERTH_DEMO_NODES ?? 1,
    surveyMs: set.BERTH_SURVEY_SECONDS ? set.BERTH_SURVEY_SECONDS * 1000 : DEFAULT_TIMING.survey,
    mail: mailSettings(set),
    webhookSubnets: set.BERTH_WEBHOOK_SUBNETS ?? [],
    libvirtShell: set.BERTH_LIBVIRT_SHELL,
    logLevel: set.BERTH_LOG_LEVEL ?? 'info',
  }
}

function mailSettings(set: v.InferOutput<typeof environment>): MailSettings | null {
  const { BERTH_SMTP_URL: server, BERTH_MAIL_FROM: from, BERTH_URL: publicUrl } = set
  if (!server) return null
  if (from && publicUrl) return { server, from, publicUrl }
  const lines = [
    !from && 'BERTH_MAIL_FROM: Must be set with BERTH_SMTP_URL, as the sender of mail.',
    !publicUrl && 'BERTH_URL: Must be set with BERTH_SMTP_URL, for the links in mail.',
  ]
  throw new StartupError(lines.filter(Boolean).join('\n'))
}

function isSubnet(subnet: string): boolean {
  const [, address = '', prefix = '1'] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(subnet) ?? []
  const family = isIP(address)
  return family !== 0 && Number(prefix) <= (family === 4 ? 32 : 128)
}
