import { isDeepStrictEqual } from 'node:util'
import {
  type Firewall,
  type FirewallRule,
  firewallRuleInput,
  LONGEST_COMMENT,
  MOST_FIREWALL_RULES,
} from '@berth/contracts'
import * as v from 'valibot'
import type { FoundFilter, FoundRule } from '../../drivers/adoption.ts'

export interface ReadFirewall {
  firewall: Omit<Firewall, 'version'>
  /** The rules that Berth cannot hold, and those that it holds more loosely. */
  dropped: string[]
  widened: string[]
}

/** A firewall that is switched off comes in with its rules disabled, and so goes on passing all. */
export function readFirewall({ isOn, inbound, outbound, rules: found }: FoundFilter): ReadFirewall {
  const rules: FirewallRule[] = []
  const dropped: string[] = []
  const widened: string[] = []
  for (const rule of found) {
    const equivalents = storable(rule, isOn)
    if (!equivalents || rules.length + equivalents.length > MOST_FIREWALL_RULES) {
      dropped.push(rule.text)
      continue
    }
    for (const next of equivalents) append(rules, next)
    if (rule.isWidened && rule.enabled && isOn) widened.push(rule.text)
  }
  const inbound_policy = isOn ? inbound : 'accept'
  const outbound_policy = isOn ? outbound : 'accept'
  return { firewall: { inbound_policy, outbound_policy, rules }, dropped, widened }
}

/** A node holds a rule for all of ICMP as one for each family, and they come back as one. */
function append(rules: FirewallRule[], next: FirewallRule): void {
  const whole = { ...next, source: [] }
  const halves = ['0.0.0.0/0', '::/0'].map((everywhere) => ({ ...whole, source: [everywhere] }))
  const isSecondHalf = next.protocol === 'icmp' && isDeepStrictEqual([rules.at(-1), next], halves)
  if (isSecondHalf) rules.splice(-1, 1, whole)
  else rules.push(next)
}

/** Only what a customer could have saved, or they could never save the firewall again. */
function storable(rule: FoundRule, isOn: boolean): FirewallRule[] | null {
  const comment = Array.from(rule.comment.replace(/[\p{Cc}\p{Cs}]/gu, ' '))
    .slice(0, LONGEST_COMMENT)
    .join('')
  const rules = v.safeParse(
    v.array(firewallRuleInput),
    rule.equivalents?.map((each) => ({ ...each, comment, enabled: isOn && rule.enabled })),
  )
  return rules.success ? rules.output : null
}
