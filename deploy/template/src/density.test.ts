import { expect, test } from 'vitest'
import { serversPerNode } from './density.ts'

test('gives the average to one decimal place', () => {
  expect(serversPerNode({ servers_count: 10, nodes_count: 3 })).toBe('3.3')
})

test('gives none for a location without nodes', () => {
  expect(serversPerNode({ servers_count: 0, nodes_count: 0 })).toBeNull()
})
