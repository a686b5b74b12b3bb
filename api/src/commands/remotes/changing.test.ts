import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openWorkshop } from './testing/workshop.ts'

async function withVersions() {
  const workshop = openWorkshop({ BERTH_ENVIRONMENT: 'staging' })
  for (const name of ['ipam', 'admin', 'reports']) {
    for (const version of ['1.0.0', '1.1.0', '1.2.0']) await workshop.publish(name, version)
  }
  await workshop.ok('create staging')
  return workshop
}

test('pins several remotes at once, and records who did it and why', async () => {
  const { ok, json, pins } = await withVersions()

  expect(await ok('pin ipam@1.1.0 reports@latest --why', 'Fix the map')).toBe(
    'staging is now at revision 2.\n  ipam: bundled → 1.1.0\n  reports: none → 1.2.0\n',
  )
  expect(await ok('pin', ' IPAM＠v1.1.0 ')).toBe(
    'Nothing to change: staging stays at revision 2.\n',
  )
  await ok('pin ipam@Bundled --by', 'night shift')
  expect(pins('staging')).toEqual({ reports: '1.2.0' })
  expect((await json('history ipam')).changes).toMatchObject([
    { revision: 3, by: 'night shift', why: null, remotes: [{ name: 'ipam', to: null }] },
    { revision: 2, action: 'pin', by: 'release-bot', why: 'Fix the map', at: expect.any(String) },
  ])
})

test('pins all remotes, but adds none that the environment lacks', async () => {
  const { ok, pins } = await withVersions()
  await ok('pin --all latest')
  expect(pins('staging')).toEqual({ admin: '1.2.0', ipam: '1.2.0' })

  await ok('pin reports@1.0.0')
  await ok('pin --all bundled')
  expect(pins('staging')).toEqual({ reports: '1.0.0' })
  await ok('unpin reports')
  expect(pins('staging')).toEqual({})
})

test.each([
  ['pin ipam', 'Must be like ipam@1.4.0'],
  ['pin ipam@1.4', 'Must be a version, such as 1.4.0, or "bundled" or "latest"'],
  ['pin ipam@1.4.0', 'Publish it, or choose from: 1.2.0, 1.1.0, 1.0.0.'],
  ['pin admin@1.0.0 ipan@latest', 'ipan latest is not in'],
  ['pin reports@bundled', 'Berth comes with admin, ipam'],
  ['pin ipam@1.0.0 ipam@1.1.0', 'ipam is given twice'],
  ['pin', 'Give either pins'],
  ['pin ipam@1.0.0 -e stagin', 'The store has: staging. To add it'],
  ['pin ipam@1.0.0 -e ../x', 'lower-case letters'],
  [`pin ipam@1.0.0 --why ${'x'.repeat(1001)}`, 'at most 1000 characters'],
  ['pin ipam@1.0.0 --expect 7', 'staging is at revision 1, made by release-bot at'],
  ['unpin ipan', 'There is no remote "ipan" here. Choose from: admin, ipam.'],
  ['create staging', 'exists already'],
  ['promote staging staging', 'to itself'],
  ['promote production staging', 'There is no environment "production"'],
  ['rollback', 'staging has no change to roll back'],
  ['rollback ipam', 'ipam has had no earlier version in staging'],
  ['rollback --to 5', 'staging has no revision 5'],
  ['previews yes', 'Must be on or off'],
])('refuses a mistake by its cause, and writes nothing (%#)', async (command, cause) => {
  const { refused, fileOf } = await withVersions()
  const before = readFileSync(fileOf('staging'))

  expect(await refused(command)).toContain(cause)
  expect(readFileSync(fileOf('staging'))).toEqual(before)
})

test('promotes one remote or all, but not the leave to preview', async () => {
  const { ok, json, pins } = await withVersions()
  await ok('create production')
  await ok('pin reports@1.0.0 -e production')
  await ok('pin ipam@1.1.0 admin@1.2.0')
  await ok('previews on')

  await ok('promote staging production ipam')
  expect(pins('production')).toEqual({ ipam: '1.1.0', reports: '1.0.0' })
  expect(await json('promote staging production --dry-run')).toMatchObject({
    changed: true,
    revision: 3,
    remotes: [{ name: 'admin' }, { name: 'reports', to: null }],
  })
  expect(pins('production')).toEqual({ ipam: '1.1.0', reports: '1.0.0' })
  await ok('promote staging production --expect 3')
  expect(pins('production')).toEqual(pins('staging'))
  expect((await json('export -e production')).previews).toBe(false)
})

test('each rollback goes further back, and never restores what an earlier one undid', async () => {
  const { ok, refused, pins } = await withVersions()
  await ok('pin ipam@1.0.0')
  await ok('pin ipam@1.1.0 admin@1.1.0')
  await ok('pin ipam@1.2.0')
  await ok('pin reports@1.0.0')

  await ok('rollback ipam')
  expect(pins('staging')).toEqual({ admin: '1.1.0', ipam: '1.1.0', reports: '1.0.0' })
  for (const expected of [{ admin: '1.1.0', ipam: '1.1.0' }, { ipam: '1.0.0' }, {}]) {
    await ok('rollback')
    expect(pins('staging')).toEqual(expected)
  }
  expect(await refused('rollback')).toContain('no change to roll back')
  await ok('rollback admin --to 5')
  expect(pins('staging')).toEqual({ admin: '1.1.0' })
  await ok('rollback --to 4')
  expect(pins('staging')).toEqual({ admin: '1.1.0', ipam: '1.2.0' })
})

test("releases of different remotes at one moment all land, and of one remote's only the first", async () => {
  const { run, json, pins } = await withVersions()
  await Promise.all(['ipam', 'admin', 'reports'].map((name) => run(`pin ${name}@1.0.0`)))
  expect(pins('staging')).toEqual({ admin: '1.0.0', ipam: '1.0.0', reports: '1.0.0' })

  const results = await Promise.all(
    ['1.1.0', '1.2.0'].map((to) => run(`pin ipam@${to} --expect 4`)),
  )
  expect(results.filter(({ failed }) => failed)).toHaveLength(1)
  expect((await json('history')).changes.map(({ revision }) => revision)).toEqual([5, 4, 3, 2, 1])
})

test('a file without history opens, and an edit by hand joins the history', async () => {
  const { ok, json, publish, fileOf, pins } = await withVersions()
  const { version, hash } = await publish('ipam', '1.0.0')
  const remotes = { ipam: { version, hash }, admin: 'bundled' }
  writeFileSync(fileOf('staging'), JSON.stringify({ remotes }))
  await ok('pin ipam@1.1.0')
  const file = JSON.parse(readFileSync(fileOf('staging'), 'utf8'))
  writeFileSync(fileOf('staging'), JSON.stringify({ ...file, remotes: {} }))

  expect((await json('history')).changes.map(({ action }) => action)).toEqual([
    'edit',
    'pin',
    'edit',
  ])
  await ok('rollback')
  expect(pins('staging')).toEqual({ ipam: '1.1.0' })
})

test('a long history keeps every change, and the file stays small', async () => {
  const { ok, json, fileOf, pins } = await withVersions()
  await ok('pin ipam@1.0.0')
  for (let change = 0; change < 160; change++) await ok(`previews ${change % 2 ? 'off' : 'on'}`)

  expect(JSON.parse(readFileSync(fileOf('staging'), 'utf8')).history.length).toBeLessThan(101)
  const { changes } = await json('history --limit 999')
  expect(changes.map(({ revision }) => revision)).toEqual(
    Array.from({ length: 162 }, (_, index) => 162 - index),
  )
  await ok('rollback')
  expect(pins('staging')).toEqual({})
})

test('a commit message cannot write to the terminal, or fake a line of the history', async () => {
  const { ok } = await withVersions()
  await ok('pin ipam@1.0.0 --why', 'Tidy\u001b[2J up\r\n9    2026-01-01 pin by root')

  expect(await ok('history --limit 1')).toMatch(
    /^2 {4}\d{4}.* UTC {2}pin by release-bot\n.*\n {5}“Tidy \[2J up 9 2026-01-01 pin by root”\nRaise/,
  )
})

test('apply makes the environment of its name what the file says, and export gives it back', async () => {
  const { team, ok, json, pins } = await withVersions()
  const file = join(team, 'production.json')
  writeFileSync(
    file,
    '{"remotes": {"ipam": "1.1.0", "reports": {"version": "1.0.0"}}, "previews": true}',
  )
  expect(await ok('apply', file)).toContain('production is now at revision 1')
  expect(pins('staging')).toEqual({})

  writeFileSync(file, await ok('export -e production'))
  expect(await json('apply', file)).toMatchObject({ changed: false, revision: 1 })
  writeFileSync(file, '{"remotes": {"ipam": "bundled", "admin": "1.0.0"}}')
  expect(await json('apply', file)).toMatchObject({ changed: true, previews: false })
  expect(pins('production')).toEqual({ admin: '1.0.0' })
})

const CLEAN = '{\n  "remotes": { "ipam": "1.1.0" }\n}\n'

test.each([
  ['with a byte order mark and CRLF', Buffer.from(`\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`)],
  ['as UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  ['as big-endian UTF-16 without a mark', Buffer.from(CLEAN, 'utf16le').swap16()],
  ['with comments and trailing commas', '// Ours\n{"remotes": {"ipam": "v1.1.0 ", /* held */},}'],
])('applies a file saved %s', async (_, content) => {
  const { team, ok, pins } = await withVersions()
  writeFileSync(join(team, 'staging.json'), content)
  await ok('apply', join(team, 'staging.json'))

  expect(pins('staging')).toEqual({ ipam: '1.1.0' })
})

test.each([
  ['The file is empty', ''],
  ['Invalid JSON at line 2, column 1: invalid symbol', '{\n<<<<<<< ours\n}'],
  ['Line 2 repeats the key "ipam"', '{"remotes": {"ipam": "1.0.0",\n"ipam": "1.1.0"}}'],
  ['remotes: Must be an object with a pin', '{"remotes": []}'],
  ['preview: The file must be an object with', '{"remotes": {}, "preview": true}'],
  ['remotes.ipam: Must be a version', '{"remotes": {"ipam": "latest"}}'],
  ['remotes.ipam: A pin is', '{"remotes": {"ipam": 1.1}}'],
  [
    'but the stored one has',
    `{"remotes": {"ipam": {"version": "1.0.0", "hash": "${'a'.repeat(64)}"}}}`,
  ],
  ['nested at most 16 deep', '['.repeat(100_000)],
  ['at most 2 MB', ' '.repeat(2_000_001)],
])('refuses a file: %s', async (cause, content) => {
  const { team, refused } = await withVersions()
  writeFileSync(join(team, 'staging.json'), content)

  expect(await refused('apply', join(team, 'staging.json'))).toContain(cause)
})
