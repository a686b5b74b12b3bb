/** Puts a rule that somebody wrote in Proxmox into Berth's terms, where those can say the same. */
import { isIP } from 'node:net'
import type { FoundRule } from '../../adoption.ts'
import type { FilterAction, FilterRule } from '../../firewall.ts'
import type { StoredRule } from '../firewall/node-rules.ts'

/** The addresses behind the VM's aliases and, with a leading plus, its sets. In lower case. */
export type Names = Map<string, string[]>

type Service = Pick<StoredRule, 'proto' | 'dport'>

const tcp = (dport: string): Service[] => [{ proto: 'tcp', dport }]

/** The common ones among Proxmox's macros. */
const MACROS = new Map(
  Object.entries<Service[]>({
    dns: [{ proto: 'udp', dport: '53' }, ...tcp('53')],
    http: tcp('80'),
    https: tcp('443'),
    imap: tcp('143'),
    imaps: tcp('993'),
    mysql: tcp('3306'),
    ntp: [{ proto: 'udp', dport: '123' }],
    pop3: tcp('110'),
    pop3s: tcp('995'),
    postgresql: tcp('5432'),
    rdp: tcp('3389'),
    smtp: tcp('25'),
    smtps: tcp('465'),
    ssh: tcp('22'),
    submission: tcp('587'),
    web: tcp('80,443'),
  }),
)

/** Berth's ICMP covers both families, unless a rule has addresses of one. */
const ICMP_SOURCES = new Map([
  ['icmp', '0.0.0.0/0'],
  ['ipv6-icmp', '::/0'],
  ['icmpv6', '::/0'],
])

const MATCHES = [
  'macro',
  'iface',
  'proto',
  'icmp-type',
  'source',
  'sport',
  'dest',
  'dport',
] as const

export function actionOf(action: string | undefined): FilterAction | undefined {
  return (['accept', 'drop', 'reject'] as const).find((known) => known === action?.toLowerCase())
}

export function translateRule(rule: StoredRule, adapter: string, names: Names): FoundRule {
  const matches = MATCHES.flatMap((field) => (rule[field] ? [`${field}=${rule[field]}`] : []))
  const isPing = rule.macro?.toLowerCase() === 'ping'
  const isPartOfIcmp = isPing || rule['icmp-type'] !== undefined
  // Letting in all of ICMP does less harm than losing ping. Blocking all of it would break IPv6.
  const isExpressible =
    rule.sport === undefined &&
    (rule.iface ?? adapter) === adapter &&
    (!isPartOfIcmp || rule.action === 'ACCEPT')
  const equivalents = isExpressible
    ? equivalentsOf(isPing ? { ...rule, macro: undefined, proto: 'ping' } : rule, names)
    : null
  return {
    text: [rule.type?.toUpperCase(), rule.action, ...matches].join(' '),
    comment: rule.comment ?? '',
    enabled: rule.enable,
    equivalents,
    isWidened: isPartOfIcmp && equivalents !== null,
  }
}

function equivalentsOf(rule: StoredRule, names: Names): FilterRule[] | null {
  const direction = (['in', 'out'] as const).find((known) => known === rule.type)
  const action = actionOf(rule.action)
  const source = addressesIn(rule.source, names)
  const destination = addressesIn(rule.dest, names)
  const services = servicesOf(rule)
  if (!direction || !action || !source || !destination || !services) return null

  const rules: FilterRule[] = []
  for (const { proto = 'any', dport } of services) {
    const family = ICMP_SOURCES.get(proto)
    const protocol =
      family || proto === 'ping'
        ? 'icmp'
        : (['any', 'tcp', 'udp'] as const).find((known) => known === proto)
    if (!protocol) return null
    const ports = dport?.replaceAll(':', '-').split(',') ?? []
    const from = family && source.length + destination.length === 0 ? [family] : source
    rules.push({ direction, action, protocol, ports, source: from, destination })
  }
  return rules
}

function servicesOf({ macro, proto, dport }: StoredRule): Service[] | undefined {
  if (macro === undefined) return [{ proto, dport }]
  return proto === undefined && dport === undefined ? MACROS.get(macro.toLowerCase()) : undefined
}

/** Null for a range, and for a name that the cluster defines. */
function addressesIn(list: string | undefined, names: Names): string[] | null {
  const addresses = (list?.split(',') ?? []).flatMap(
    (entry) => names.get(entry.toLowerCase().replace('guest/', '')) ?? [entry],
  )
  return addresses.every((address) => isIP(address.replace(/\/\d+$/, ''))) ? addresses : null
}
