import { expect } from 'vitest'
import { statePath, test } from '../../testing/index.ts'
import { accountOf, saveAccount } from '../bandwidth/usage.ts'
import { sharedQuestion } from '../servers/shared-question.ts'
import { lockServer } from '../servers/store.ts'
import { announce } from './changes.ts'

const HOUR = 3_600_000
const ASKS_THE_NODE = ['history', 'settings/hardware/boot-order', 'firewall/enforcement']
/** What those three send. The watcher, which runs meanwhile, sends none of them. */
const QUESTIONS = /\/(rrddata|config|firewall\/options)$/

test("twenty viewers of a server's pages cost its node what one does", async ({ site, hurry }) => {
  hurry({ history: HOUR, sharedAnswer: HOUR })
  const { client } = site.owner
  const { requests } = site.simulated

  async function costOf(viewers: number, { id }: { id: string }) {
    const earlier = requests.length
    const look = () => ASKS_THE_NODE.map((part) => client.get(`/api/client/servers/${id}/${part}`))
    // Some ask while the node is answering, and the last after it has.
    await Promise.all(Array.from({ length: viewers - 1 }, look).flat())
    await Promise.all(look())
    return requests.slice(earlier).filter(({ path }) => QUESTIONS.test(path)).length
  }

  const [lonely, popular] = await Promise.all([site.install(), site.install()])
  const ofOne = await costOf(1, lonely)
  expect(ofOne).toBeGreaterThanOrEqual(ASKS_THE_NODE.length)
  expect(await costOf(20, popular)).toBe(ofOne)

  const bootOrder = `/api/client/servers/${popular.id}/settings/hardware/boot-order`
  await client.ok('PUT', bootOrder, { order: ['net0', 'scsi0'] })
  expect((await client.get(bootOrder))[0]).toMatchObject({ id: 'net0', boots: true })
})

test("a server that was followed to another node gets that node's answer", async ({
  panel,
  hurry,
}) => {
  hurry({ sharedAnswer: HOUR })
  const ask = sharedQuestion(panel.services, async ({ node_id }) => node_id)
  expect(await ask({ id: 9000, vmid: 100, node_id: 9001 })).toBe(9001)
  expect(await ask({ id: 9000, vmid: 100, node_id: 9002 })).toBe(9002)
})

test("an admin's pages hear of a customer's traffic only while that server is looked at", async ({
  panel,
  admin,
  site,
}) => {
  const { db } = panel.services
  const server = await site.install()
  const [ofAdmin, ofOwner] = [await admin.listen(), await site.owner.client.listen()]
  const usage = { resource: 'server-usage', server: server.uuid }
  const sample = () =>
    db.transaction(async () => {
      const row = await lockServer(db, server.internal_id)
      await saveAccount(db, row, accountOf(row))
    })

  await sample()
  await announce(db, { resource: 'webhook' })
  await expect.poll(() => ofOwner.changes).toContainEqual(usage)
  await expect.poll(() => ofAdmin.changes).toContainEqual({ resource: 'webhook' })
  expect(ofAdmin.changes).not.toContainEqual(usage)

  await admin.get(statePath(server))
  await sample()
  await expect.poll(() => ofAdmin.changes).toContainEqual(usage)
  for (const stream of [ofAdmin, ofOwner]) stream.close()
})
