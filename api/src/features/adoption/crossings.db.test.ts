/** Where an adoption meets the other things that happen to a server. */

import { expect } from 'vitest'
import type { Mend } from '../../simulator/faults.ts'
import { adoptionOn } from '../../testing/adoption.ts'
import { serverWithBackups } from '../../testing/backups.ts'
import { settled, test } from '../../testing/index.ts'
import { operationsOf } from '../../testing/operations.ts'

test('a cancelled adoption leaves both VMs as they were, unless it got through first', async ({
  panel,
  admin,
  site,
  simulated,
}) => {
  const { accept, vm, pathOf } = adoptionOn({ panel, admin, site })
  const own = await serverWithBackups({ panel, admin, site }, { start_on_completion: false })
  const { server } = own
  const backup = await own.backUp('Before the move')
  simulated.plant(210, 'tidy', { status: 'stopped' })
  const notes = () => [server.vmid, 210].map((vmid) => vm(vmid).config.description)
  const before = notes()

  /** Changes the VMID, and cancels that while the node sits on the first request of that kind. */
  async function cancelWhen(isMoment: (method: string) => boolean) {
    const held = new Promise<Mend>((resolve) => {
      const stop = simulated.onRequest(({ method, path }) => {
        if (!path.includes('/210/') || !isMoment(method)) return
        stop()
        resolve(simulated.faults.hang(/\/210\//))
      })
    })
    const reply = admin.send('PATCH', pathOf(server), { vmid: 210 })
    const answer = await held
    await operationsOf(admin, server).cancel()
    answer()
    return reply
  }

  // The second write takes the marker back, and meets a brief outage.
  let writes = 0
  simulated.onRequest(({ method, path }) => {
    if (method !== 'PUT' || !path.includes('/210/') || ++writes !== 2) return
    simulated.faults.refuse(/\/210\//, { status: 595, message: 'No route to host' })
  })
  expect(await cancelWhen((method) => method === 'PUT')).toMatchObject({
    status: 409,
    body: { code: 'cancelled' },
  })
  expect(await settled(admin, server)).toMatchObject({
    vmid: server.vmid,
    status: null,
    awaits_acceptance: false,
    operation: { state: 'cancelled' },
  })
  expect(writes).toBe(3)
  expect(notes()).toEqual(before)

  const whileReading = await cancelWhen(() => notes()[1].includes('[berth'))
  expect(whileReading.body.data).toMatchObject({
    vmid: 210,
    operation: { state: 'succeeded' },
  })
  expect(notes()[0] ?? '').not.toContain('[berth')

  // A backup of the former VM goes to the new one.
  await accept(server)
  const former = vm(server.vmid)
  await own.client.ok('POST', `${backup.path}/restore`, {})
  expect(await settled(admin, server)).toMatchObject({
    status: null,
    operation: { kind: 'restore', state: 'succeeded' },
  })
  expect(vm(server.vmid)).toEqual(former)
})
