import * as v from 'valibot'
import { isNetwork } from '../firewall-formats.ts'
import type { GuestFirewall } from '../firewall-state.ts'
import { Flag } from '../parameters.ts'
import { invalid, Refusal } from '../refusal.ts'
import { shuffled } from '../router.ts'
import { digestOfPart, firewallRoute } from './firewall-file.ts'

const name = v.pipe(v.string(), v.regex(/^[a-z][\w-]+$/i), v.toLowerCase())
const nomatch = v.optional(Flag, '0')

/** A single address is stored without its prefix. */
const cidr = v.pipe(
  v.string(),
  v.transform((text) => text.replace(text.includes(':') ? /\/128$/ : /\/32$/, '')),
)

export const firewallSetRoutes = [
  firewallRoute('GET', '/ipset', {}, ({ ipsets }) =>
    shuffled(Object.keys(ipsets).map((set) => ({ name: set, digest: digestOfPart(ipsets) }))),
  ),

  firewallRoute('POST', '/ipset', { name, rename: v.optional(name) }, (firewall, given) => {
    const { ipsets } = firewall
    if (given.name in ipsets) throw invalid({ name: `IPSet '${given.name}' already exists` })
    // `rename` is the old name.
    ipsets[given.name] = given.rename ? setOf(firewall, given.rename) : []
    if (given.rename) delete ipsets[given.rename]
  }),

  firewallRoute('DELETE', '/ipset/{name}', { name, force: v.optional(Flag) }, (firewall, given) => {
    if (setOf(firewall, given.name).length > 0 && !given.force) {
      throw new Refusal(`IPSet '${given.name}' is not empty`)
    }
    delete firewall.ipsets[given.name]
  }),

  firewallRoute('GET', '/ipset/{name}', { name }, (firewall, given) => {
    const set = setOf(firewall, given.name)
    const digest = digestOfPart(set)
    return shuffled(
      set.map((entry) => ({ ...entry, nomatch: entry.nomatch ? 1 : undefined, digest })),
    )
  }),

  firewallRoute('POST', '/ipset/{name}', { name, cidr, nomatch }, (firewall, given) => {
    const set = setOf(firewall, given.name)
    if (!isNetwork(given.cidr)) {
      throw invalid({ cidr: 'value does not look like a valid IP address or CIDR network' })
    }
    if (given.cidr.endsWith('/0')) {
      throw invalid({ cidr: 'a zero prefix is not allowed in ipset entries' })
    }
    if (set.some((entry) => entry.cidr === given.cidr)) {
      throw invalid({ cidr: `address '${given.cidr}' already exists` })
    }
    set.push({ cidr: given.cidr, nomatch: given.nomatch })
  }),

  firewallRoute('PUT', '/ipset/{name}/{cidr}', { name, cidr, nomatch }, (firewall, given) => {
    const entry = setOf(firewall, given.name).find((candidate) => candidate.cidr === given.cidr)
    if (!entry) throw invalid({ cidr: 'no such address' })
    entry.nomatch = given.nomatch
  }),

  firewallRoute('DELETE', '/ipset/{name}/{cidr}', { name, cidr }, (firewall, given) => {
    const set = setOf(firewall, given.name)
    firewall.ipsets[given.name] = set.filter((entry) => entry.cidr !== given.cidr)
  }),

  firewallRoute('GET', '/aliases', {}, ({ aliases }) =>
    Object.entries(aliases).map(([alias, value]) => ({ name: alias, cidr: value })),
  ),

  firewallRoute('DELETE', '/aliases/{name}', { name }, ({ aliases }, given) => {
    delete aliases[given.name]
  }),
]

function setOf({ ipsets }: GuestFirewall, set: string): GuestFirewall['ipsets'][string] {
  const entries = ipsets[set]
  if (!entries) throw new Refusal(`no such IPSet '${set}'`)
  return entries
}
