import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { getAdminServer } from '@berth/contracts'
import { Panel } from './support/panel.ts'
import { addServer, addUser, expect, signIn, test, waitUntilInstalled } from './support/index.ts'

test('the demo, killed with its node in the middle of a clone, ends with one running VM', async ({
  startPanel,
  page,
}) => {
  test.slow()
  const { panel, admin } = await startPanel({ env: { BERTH_DEMO_SPEED: '1' } })
  const customer = await addUser(admin)
  await signIn(page, customer, panel.url)
  const machines = () => {
    const { guests } = JSON.parse(
      readFileSync(join(panel.dataDir, 'simulated-node/node.json'), 'utf8'),
    )
    // The demo's templates and hand-made VMs have higher ones.
    return guests.filter(({ vmid }: { vmid: number }) => vmid < 5000)
  }

  const server = await addServer(admin, customer)
  await expect.poll(machines, { intervals: [20] }).toMatchObject([{ config: { lock: 'clone' } }])
  await panel.kill()
  await panel.start()
  await expect.poll(() => panel.stdout).toContain('user reset-password admin@example.com')

  await waitUntilInstalled(admin, server)
  expect(machines()).toMatchObject([{ vmid: server.vmid, status: 'running' }])
  await page.goto(`${panel.url}/servers/${server.id}`)
  await expect(page.getByRole('heading', { name: server.name })).toBeVisible()
  await expect(page.getByText('Running').first()).toBeVisible()

  const second = new Panel({ dataDir: panel.dataDir })
  await expect(second.start()).rejects.toThrow(
    'Another Berth process is using the embedded database',
  )
  const { data } = await admin.call(getAdminServer, { params: { server: server.id } })
  expect(data).toMatchObject({ status: null, power: 'running' })
})
