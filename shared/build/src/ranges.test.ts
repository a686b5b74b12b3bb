import { expect, test } from 'vitest'
import { rangesOf } from './ranges.ts'
import { scratchApp } from './testing/apps.ts'

function rangesWith(name: string, version: string, declaredSdk = '^1.0.0') {
  const folder = scratchApp({ [`node_modules/${name}/package.json`]: JSON.stringify({ version }) })
  return rangesOf(folder, declaredSdk, false)
}

test('a remote needs the minor version that it was built against', () => {
  expect(rangesWith('react', '19.99.2')).toMatchObject({
    react: '^19.99.0',
    'react/jsx-runtime': '^19.99.0',
  })
  expect(rangesWith('@berth/ui', '1.4.1')['@berth/ui/core']).toBe('^1.4.0')
})

test.each([
  ['^1.0.0', '^1.2.0'],
  ['*', '^1.2.0'],
  ['^1.2.3', '^1.2.3'],
  ['^2.0.0', '^2.0.0'],
  ['>=1.0.0 <1.5.0', '>=1.0.0 <1.5.0 >=1.2.0'],
])('built against SDK 1.2.3, a declared %s becomes %s', (declared, range) => {
  expect(rangesWith('@berth/sdk', '1.2.3', declared)['@berth/sdk']).toBe(range)
})

test('refuses another major version, and a range that is none', () => {
  expect(() => rangesWith('react-router', '8.0.1')).toThrow(
    /react-router 8\.0\.1 is installed, but the host provides \^7/,
  )
  expect(() => rangesWith('@berth/sdk', '1.0.0', 'latest')).toThrow('Give a range, such as ^1.0.0.')
})
