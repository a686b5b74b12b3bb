import * as v from 'valibot'
import type { FilterRule } from '../../firewall.ts'
import { Flag, Numeric } from '../replies.ts'

const Text = v.optional(v.pipe(v.union([v.string(), v.number()]), v.transform(String)))

/** Every field that decides what a rule does. Berth sets only the first six. */
const RULE_FIELDS = {
  type: Text,
  action: Text,
  proto: Text,
  dport: Text,
  source: Text,
  dest: Text,
  sport: Text,
  macro: Text,
  iface: Text,
  'icmp-type': Text,
}

export type NodeRule = Partial<Record<keyof typeof RULE_FIELDS, string>>

export const StoredRules = v.pipe(
  v.array(
    v.object({
      ...RULE_FIELDS,
      pos: Numeric,
      enable: Flag,
      comment: Text,
      digest: Text,
    }),
  ),
  v.transform((rules) => rules.toSorted((a, b) => a.pos - b.pos)),
)
export type StoredRule = v.InferOutput<typeof StoredRules>[number]

export function isSameRule(a: NodeRule | undefined, b: NodeRule | undefined): boolean {
  const fields = Object.keys(RULE_FIELDS) as (keyof NodeRule)[]
  return a !== undefined && b !== undefined && fields.every((field) => a[field] === b[field])
}

export function nodeRulesOf(rule: FilterRule): NodeRule[] {
  return protocolsOf(rule).map((proto) => ({
    type: rule.direction,
    action: rule.action.toUpperCase(),
    proto,
    dport: rule.ports.join(',').replaceAll('-', ':') || undefined,
    source: rule.source.join(',') || undefined,
    dest: rule.destination.join(',') || undefined,
  }))
}

/** Each family has its own ICMP, and Proxmox refuses one beside the other's addresses. */
function protocolsOf({ protocol, source, destination }: FilterRule): (string | undefined)[] {
  if (protocol !== 'icmp') return [protocol === 'any' ? undefined : protocol]
  const address = source[0] ?? destination[0]
  if (address === undefined) return ['icmp', 'ipv6-icmp']
  return [address.includes(':') ? 'ipv6-icmp' : 'icmp']
}
