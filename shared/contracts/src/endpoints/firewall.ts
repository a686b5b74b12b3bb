import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { one } from '../envelope.ts'
import { flag, integer, oneOf, withDefault } from '../fields.ts'
import { isOneFamily, networkList, portList, ruleComment } from '../fields/firewall.ts'
import { serverParams } from './server.ts'

export const FIREWALL_ACTIONS = ['accept', 'drop', 'reject'] as const
export const FIREWALL_DIRECTIONS = ['in', 'out'] as const
export const FIREWALL_PROTOCOLS = ['tcp', 'udp', 'icmp', 'any'] as const
export const MOST_FIREWALL_RULES = 50

export type FirewallAction = (typeof FIREWALL_ACTIONS)[number]

const rule = v.object({
  direction: v.picklist(FIREWALL_DIRECTIONS),
  action: v.picklist(FIREWALL_ACTIONS),
  /** `icmp` covers IPv4 and IPv6. */
  protocol: v.picklist(FIREWALL_PROTOCOLS),
  /** Destination ports, such as `22` and `8000-8100`. In all three lists, empty means any. */
  ports: v.array(v.string()),
  source: v.array(v.string()),
  destination: v.array(v.string()),
  comment: v.string(),
  enabled: v.boolean(),
})
export type FirewallRule = v.InferOutput<typeof rule>

const firewall = v.object({
  /** Rises with every change. */
  version: v.number(),
  inbound_policy: v.picklist(FIREWALL_ACTIONS),
  outbound_policy: v.picklist(FIREWALL_ACTIONS),
  /** The first match wins. */
  rules: v.array(rule),
})
export type Firewall = v.InferOutput<typeof firewall>

export const firewallRuleInput = v.pipe(
  v.object({
    direction: oneOf(FIREWALL_DIRECTIONS),
    action: oneOf(FIREWALL_ACTIONS),
    protocol: oneOf(FIREWALL_PROTOCOLS),
    ports: v.nullish(portList(), ''),
    source: v.nullish(networkList(), ''),
    destination: v.nullish(networkList(), ''),
    comment: v.nullish(ruleComment(), ''),
    enabled: withDefault(flag(), true),
  }),
  v.forward(
    v.check(
      ({ protocol, ports }) => ports.length === 0 || protocol === 'tcp' || protocol === 'udp',
      'Only TCP and UDP have ports.',
    ),
    ['ports'],
  ),
  v.forward(
    v.check(
      ({ source, destination }) => isOneFamily([...source, ...destination]),
      'Must be of the same kind as the source: both IPv4 or both IPv6.',
    ),
    ['destination'],
  ),
)

const shown = one(
  v.object({
    ...firewall.entries,
    /** The only addresses and networks that the server may send from. No rule changes this. */
    own_addresses: v.array(v.string()),
  }),
)

export const getFirewall = endpoint({
  id: 'firewall.get',
  summary: "A server's firewall: policies, rules, and the addresses that it may send from",
  access: 'user',
  method: 'GET',
  path: '/api/client/servers/:server/firewall',
  params: serverParams,
  response: shown,
  reads: ['server'],
})

export const updateFirewall = endpoint({
  id: 'firewall.update',
  summary: "Replace a server's policies and rules; 409 unless `version` is the current one",
  access: 'user',
  method: 'PUT',
  path: '/api/client/servers/:server/firewall',
  params: serverParams,
  body: v.object({
    version: integer(0, Number.MAX_SAFE_INTEGER),
    inbound_policy: oneOf(FIREWALL_ACTIONS),
    outbound_policy: oneOf(FIREWALL_ACTIONS),
    rules: v.pipe(
      // Counted first, so that an endless list is refused without being read.
      v.array(v.unknown(), 'Must be a list of rules.'),
      v.maxLength(MOST_FIREWALL_RULES, `Must have at most ${MOST_FIREWALL_RULES} rules.`),
      v.array(firewallRuleInput),
    ),
  }),
  response: shown,
  changes: ['server'],
})

export const getFirewallEnforcement = endpoint({
  id: 'firewall.enforcement',
  summary: "Whether a server's node acts on its firewall; 503 while the node is unreachable",
  access: 'user',
  method: 'GET',
  path: '/api/client/servers/:server/firewall/enforcement',
  params: serverParams,
  response: one(
    v.object({
      /** Null when the node will not say. */
      enforced: v.nullable(v.boolean()),
    }),
  ),
  reads: ['server'],
})
