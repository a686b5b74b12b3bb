import { MOST_FIREWALL_RULES } from '@berth/contracts'
import { expect, test } from 'vitest'
import type { FoundRule } from '../../drivers/adoption.ts'
import { readFirewall } from './firewall.ts'

function ruleFor(port: string, changes: Partial<FoundRule> = {}): FoundRule {
  const match = { protocol: 'tcp', ports: [port], source: [], destination: [] } as const
  const equivalents = [{ direction: 'in', action: 'drop', ...match } as const]
  return { text: port, comment: '', enabled: true, equivalents, isWidened: false, ...changes }
}

function read(rules: FoundRule[], isOn = true) {
  const rest = { ownAddresses: null, relaxations: [], lists: [] }
  return readFirewall({ isOn, inbound: 'drop', outbound: 'reject', rules, ...rest })
}

test('a firewall that is off goes on passing everything, and keeps its rules', () => {
  expect(read([ruleFor('22')], false).firewall).toMatchObject({
    inbound_policy: 'accept',
    outbound_policy: 'accept',
    rules: [{ ports: ['22'], enabled: false }],
  })
})

test('holds only what its owner could save again, and names the rest', () => {
  const many = Array.from({ length: MOST_FIREWALL_RULES }, (_, index) => ruleFor(`${index + 100}`))
  const { firewall, dropped } = read([
    ruleFor('ssh'),
    ruleFor('25', { comment: `a\u0007${'b'.repeat(300)}` }),
    ...many,
  ])
  expect(dropped).toEqual(['ssh', '149'])
  expect(firewall.rules).toHaveLength(MOST_FIREWALL_RULES)
  expect(firewall.rules[0].comment).toBe(`a ${'b'.repeat(189)}`)
})
