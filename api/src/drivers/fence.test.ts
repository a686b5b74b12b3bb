import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { HOUR } from '../durations.ts'
import { connectionTo } from '../simulator/testing/index.ts'
import { ownFolder } from '../testing/own-folder.ts'
import { Fence } from './fence.ts'
import { Host } from './libvirt/host.ts'
import { sh } from './libvirt/sh.ts'
import { Client } from './proxmox/client.ts'
import { Ignored } from './proxmox/replies.ts'
import { proxmoxRig } from './proxmox/testing/rig.ts'

const NOT_SENT = { fault: 'unreachable', message: expect.stringContaining('was not sent') }

/** As a freeze does, it lets an hour go by on that clock between two lines of code. */
function skipAnHour(clock: { now(): number } = performance) {
  const now = clock.now.bind(clock)
  const skipping = vi.spyOn(clock, 'now').mockImplementation(() => now() + HOUR)
  onTestFinished(() => skipping.mockRestore())
}

async function openFence() {
  const fence = new Fence(HOUR)
  await fence.openAfter(() => Promise.resolve())
  return fence
}

test('a fence is not opened by a check that failed, or whose answer is old', async () => {
  const fence = new Fence(HOUR)
  await expect(fence.openAfter(() => Promise.reject(new Error('lost')))).rejects.toThrow('lost')
  expect(fence.refusal()).toMatchObject(NOT_SENT)
  await fence.openAfter(async () => skipAnHour())
  expect(fence.refusal()).toMatchObject(NOT_SENT)
  await fence.openAfter(() => Promise.resolve())
  expect(fence.refusal()).toBeNull()
})

test('a renewal whose answer is old is made again, and no other', async () => {
  const fence = new Fence(HOUR)
  const renewal = vi.fn(async () => {}).mockImplementationOnce(async () => skipAnHour())
  await fence.reopenAfter(renewal)
  expect(fence.refusal()).toBeNull()
  await fence.reopenAfter(renewal)
  expect(renewal).toHaveBeenCalledTimes(3)
})

test('a fence closes while the machine sleeps, which only the wall clock shows', async () => {
  const fence = await openFence()
  skipAnHour(Date)
  expect(fence.refusal()).toMatchObject(NOT_SENT)
})

test('a write to Proxmox VE is held back if the fence closes while it connects', async () => {
  const { node } = await proxmoxRig()
  node.addMachine(100)
  const client = new Client(connectionTo(node))
  onTestFinished(() => client.close())
  const fence = await openFence()
  const send = (method, path) =>
    fence.around(() => client.request(method, client.vmPath(100) + path, Ignored))

  const stale = send('POST', '/status/start')
  skipAnHour()
  await expect(stale).rejects.toMatchObject(NOT_SENT)
  await send('GET', '/config')
  expect(node.requests.map(({ method }) => method)).toEqual(['GET'])

  await fence.openAfter(() => Promise.resolve())
  await send('POST', '/status/start')
  expect(node.requests.map(({ method }) => method)).toEqual(['GET', 'POST'])
})

test('a script for libvirt is held back if the fence closes while its shell starts', async () => {
  const folder = ownFolder()
  const file = join(folder, 'written')
  const access = { via: 'local', shell: 'sh' } as const
  const host = new Host({ access, vmStorage: 'default', bridge: 'br0', deadlineMs: 60_000 })
  onTestFinished(() => host.close())
  const fence = await openFence()
  const write = () => fence.around(() => host.write(sh`touch ${file}`))

  const stale = write()
  skipAnHour()
  await expect(stale).rejects.toMatchObject(NOT_SENT)
  expect(await fence.around(() => host.read(sh`ls ${folder}`))).toBe('')

  await fence.openAfter(() => Promise.resolve())
  await write()
  expect(existsSync(file)).toBe(true)
})
