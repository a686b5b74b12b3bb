import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { openWorkshop } from './testing/workshop.ts'

test.each(['--store', '--berth'])('an empty %s does not fall back to the default', async (flag) => {
  expect(await openWorkshop().refused('create staging', flag, '')).toContain('Must not be empty')
})

test('a bad setting is refused in JSON too, and a refused export prints no file', async () => {
  const { stdout } = await openWorkshop({ BERTH_ENVIRONMENT: 'eu/west' }).run('status --json')
  expect(JSON.parse(stdout).error).toContain('BERTH_ENVIRONMENT')
  expect(await openWorkshop().run('export -e staging')).toMatchObject({ stdout: '', failed: true })
})

test("a pin says when another team's pin keeps panels from following it", async () => {
  const { store, ok, json, publish } = openWorkshop({ BERTH_ENVIRONMENT: 'staging' })
  await ok('create staging')
  for (const name of ['ipam', 'admin']) await publish(name, '1.0.0')
  await ok('pin ipam@1.0.0')
  rmSync(join(store, 'remotes/ipam'), { recursive: true })

  expect(await json('pin admin@1.0.0')).toMatchObject({ warnings: [{ check: 'published' }] })
  expect(await ok('rollback')).toMatch(/Warning: ipam 1\.0\.0 is not in .*\n.*does not follow/)
})

test('a date in the history that cannot be compared is named', async () => {
  const { ok, refused, fileOf } = openWorkshop({ BERTH_ENVIRONMENT: 'staging' })
  await ok('create staging')
  writeFileSync(fileOf('staging'), readFileSync(fileOf('staging'), 'utf8').replace('Z"', '+01"'))

  expect(await refused('history')).toContain('history.0.at: Must be like')
})

test('a panel that breaks off its answer is a refusal', async () => {
  const server = createServer((_, reply) => reply.write('{', () => reply.socket?.end()))
  onTestFinished(() => void server.close())
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`

  expect(await openWorkshop().refused('status --berth', address)).toContain('does not answer')
})
