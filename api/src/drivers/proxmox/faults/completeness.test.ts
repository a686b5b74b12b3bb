import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { Faults } from '../../../simulator/faults.ts'
import { listedFaults } from '../testing/listed-faults.ts'

const groups = [...listedFaults()]
const waysIn = (cause: string) => Array.from(cause.matchAll(/`(\w+)\(/g), ([, way]) => way)

test.for(groups)('"%s" has a file of tests, which causes its faults as listed', ([group, rows]) => {
  const file = new URL(`${group.toLowerCase().replaceAll(' ', '-')}.test.ts`, import.meta.url)
  const source = readFileSync(file, 'utf8')
  expect(source).toContain(`faultsOf('${group}'`)
  const ways = rows.flatMap(({ cause }) => waysIn(cause))
  expect(ways.filter((way) => !source.includes(`.${way}(`))).toEqual([])
})

test('every way to make the node fail is listed in docs/simulator.md, and so has a test', () => {
  const listed = groups.flatMap(([, rows]) => rows).flatMap(({ cause }) => waysIn(cause))
  const ways = Object.getOwnPropertyNames(Faults.prototype).filter((way) => way !== 'constructor')
  expect(ways.filter((way) => !listed.includes(way))).toEqual([])
})
