import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseNodeAddress, parseNodeToken } from '@berth/contracts'
import { expect, onTestFinished, test } from 'vitest'
import { readCluster } from '../features/node-setup/access.ts'
import { simulateNode } from './simulate-node.ts'

test('prints all that it takes to reach the simulated cluster', async () => {
  const env = { BERTH_DATA_DIR: mkdtempSync(join(tmpdir(), 'berth-data-')) }
  let printed = ''
  const surroundings = { env, stdout: { write: (text: string) => (printed += text) } }
  let stop = () => {}
  const stopped = new Promise<void>((resolve) => (stop = resolve))
  const running = simulateNode(surroundings, { port: '0', members: '2' }, stopped)
  onTestFinished(async () => {
    stop()
    await running
    rmSync(env.BERTH_DATA_DIR, { recursive: true })
  })

  await expect.poll(() => printed).toContain('Fingerprint')
  const [address, token, fingerprint] = printed.match(/(?<=^ {2}\w+: +)\S+/gm)
  const entry = { ...parseNodeAddress(address), fingerprint }
  const { members } = await readCluster(
    { drivers: { options: { deadlineMs: 20_000 } } },
    { driver: 'proxmox', entry, token: parseNodeToken(token) },
  )
  expect(members.map(({ name }) => name)).toEqual(['simulated', 'simulated-2'])

  const again = (options) => simulateNode(surroundings, options, stopped)
  await expect(again({ port: String(entry.port), members: '1' })).rejects.toThrow('already in use')
  await expect(again({ port: '0', members: 'many' })).rejects.toThrow('from 1 to 8')
})
