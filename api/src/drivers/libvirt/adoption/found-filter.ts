/** Reads the first adapter's nwfilter as the panel's rules: Berth's own exactly, any other as far as it goes. */

import { BITS, type Family, parseIp } from '@berth/contracts/ip'
import type { FoundFilter, FoundRule } from '../../adoption.ts'
import type { FilterAction, FilterRule } from '../../firewall.ts'
import { adapterOf } from '../devices.ts'
import { FRAME_PRIORITIES } from '../firewall/anti-spoofing.ts'
import { type Entry, entriesIn } from '../firewall/entries.ts'
import { PROTOCOLS, RULE_PRIORITIES } from '../firewall/rules.ts'
import { showFilter } from '../firewall/stored.ts'
import type { Host } from '../host.ts'
import { type Element, find, findAll, parseXml, valueAt } from '../xml.ts'

export const NO_FILTER: FoundFilter = {
  isOn: false,
  inbound: 'accept',
  outbound: 'accept',
  rules: [],
  ownAddresses: null,
  relaxations: [],
  lists: [],
}

/** Those that come with libvirt and do what Berth's anti-spoofing does. */
const STOCK = /^(clean-traffic$|no-[\w-]+-spoofing$|no-other-|allow-(arp|(incoming-)?ipv\d)$|qemu-)/

const ACTIONS = ['accept', 'drop', 'reject'] as const
const READABLE = /^((src|dst)ip(addr|mask)|dstport(start|end)|state|comment)$/
const EVERYWHERE: Record<Family, string> = { ipv4: '0.0.0.0/0', ipv6: '::/0' }

export async function filterOf(host: Host, definition: Element): Promise<FoundFilter> {
  const reference = find(adapterOf(definition), 'filterref')
  const name = valueAt(reference, '@filter')
  if (name === null) return NO_FILTER
  const entries = await entriesOf(host, name)
  return /^berth-\d+$/.test(name) ? ownFilter(entries) : foreignFilter(entries, reference)
}

/** With those of the filters that it refers to. libvirt allows no circle. */
async function entriesOf(host: Host, name: string): Promise<Entry[]> {
  const printed = STOCK.test(name) ? '' : await host.read(showFilter(name))
  if (printed === '') return []
  const filter = parseXml(printed)
  const included = findAll(filter, 'filterref').map((other) => valueAt(other, '@filter') ?? '')
  const inherited = await Promise.all(included.map((other) => entriesOf(host, other)))
  return [...inherited.flat(), ...entriesIn(filter)].toSorted((a, b) => a.priority - b.priority)
}

function ownFilter(entries: Entry[]): FoundFilter {
  const at = (priority: number): Entry[] => entries.filter((entry) => entry.priority === priority)
  const policy = (way: string): FilterAction =>
    actionOf(at(RULE_PRIORITIES.policy).find(({ direction }) => direction === way)) ?? 'accept'
  const places = entries.map(({ priority }) => priority)
  const ruled = [...new Set(places)].filter((place) => place > 0 && place < RULE_PRIORITIES.policy)
  return {
    ...NO_FILTER,
    isOn: true,
    inbound: policy('in'),
    outbound: policy('out'),
    rules: ruled.flatMap((place) => asOneRule(at(place))),
    ownAddresses: at(FRAME_PRIORITIES.own).flatMap(({ match }) => networksIn(match, 'src')),
  }
}

/** Unless somebody has added to them, the entries of one priority are every combination of one rule. */
function asOneRule(entries: Entry[]): FoundRule[] {
  const parts = entries.map(ruleIn).filter((part) => part !== null)
  const [first] = parts
  const kinds = new Set(parts.map((part) => [part.action, part.direction, part.protocol].join()))
  if (!first || parts.length < entries.length || kinds.size > 1) return entries.map(foreignRule)
  const all = (list: 'ports' | 'source' | 'destination'): string[] => [
    ...new Set(parts.flatMap((part) => part[list])),
  ]
  const rule = {
    ...first,
    ports: all('ports'),
    source: all('source'),
    destination: all('destination'),
  }
  return entries.slice(0, 1).map((entry) => found(entry, [rule]))
}

function foreignFilter(entries: Entry[], reference: Element | undefined): FoundFilter {
  const addresses = findAll(reference, 'parameter')
    .filter((parameter) => /^IP(V6)?$/.test(valueAt(parameter, '@name') ?? ''))
    .flatMap((parameter) => valueAt(parameter, '@value') ?? [])
  const ownAddresses = addresses.length > 0 ? addresses : null
  return { ...NO_FILTER, isOn: true, rules: entries.map(foreignRule), ownAddresses }
}

function foreignRule(entry: Entry): FoundRule {
  const { direction, action, match } = entry
  if (match.state !== undefined && !match.state.includes('NEW')) {
    // Berth's filter lets replies through by itself.
    return found(entry, action === 'accept' && /ESTABLISHED|RELATED/.test(match.state) ? [] : null)
  }
  const rule = ruleIn({ ...entry, direction: direction === 'out' ? 'out' : 'in' })
  if (!rule) return found(entry, null)
  // An entry is for one family, and a rule without addresses for both.
  const family = Object.values(PROTOCOLS).some(({ ipv4 }) => ipv4 === entry.protocol)
    ? 'ipv4'
    : 'ipv6'
  const names = rule.source.length + rule.destination.length > 0
  const narrowed = names ? rule : { ...rule, source: [EVERYWHERE[family]] }
  if (direction !== 'inout') return found(entry, [narrowed])
  // The way out has source and destination swapped, and a rule has no source port.
  const { source: destination, destination: source, ports } = narrowed
  const mirrored: FilterRule = { ...narrowed, direction: 'out', source, destination }
  return found(entry, ports.length === 0 ? [narrowed, mirrored] : null)
}

/** Null if it tests anything that a rule cannot, or uses a variable. */
function ruleIn(entry: Entry): FilterRule | null {
  const { direction, match } = entry
  const action = actionOf(entry)
  const protocol = (['any', 'tcp', 'udp', 'icmp'] as const).find((name) =>
    Object.values(PROTOCOLS[name]).includes(entry.protocol ?? ''),
  )
  const isReadable = Object.entries(match).every(
    ([name, value]) => READABLE.test(name) && (name === 'comment' || !value.startsWith('$')),
  )
  if (!action || !protocol || !isReadable || (direction !== 'in' && direction !== 'out'))
    return null
  const ports = [match.dstportstart ?? [], match.dstportend ?? []].flat().join('-')
  const [source, destination] = [networksIn(match, 'src'), networksIn(match, 'dst')]
  return { direction, action, protocol, ports: ports ? [ports] : [], source, destination }
}

/** None or one. */
function networksIn(match: Entry['match'], side: 'src' | 'dst'): string[] {
  const [address = '', prefix] = [match[`${side}ipaddr`], match[`${side}ipmask`]]
  const ip = parseIp(address)
  if (!ip) return []
  return [
    prefix === undefined || Number(prefix) === BITS[ip.family] ? address : `${address}/${prefix}`,
  ]
}

function actionOf(entry: Entry | undefined): FilterAction | undefined {
  return ACTIONS.find((action) => action === entry?.action)
}

function found(entry: Entry, equivalents: FilterRule[] | null): FoundRule {
  const { comment = '', ...match } = entry.match
  const tests = Object.entries(match).map((test) => test.join('='))
  const text = [entry.action, entry.direction, entry.protocol ?? [], tests].flat().join(' ')
  return { text, comment, enabled: true, equivalents, isWidened: false }
}
