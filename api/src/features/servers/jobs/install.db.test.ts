import { sql } from 'kysely'
import { describe, expect } from 'vitest'
import { HOUR } from '../../../durations.ts'
import { reviveOperations } from '../../../jobs/lease.ts'
import { addSite, gone, SERVER_PASSWORD, settled, test } from '../../../testing/index.ts'
import { startTestNode } from '../../../simulator/testing/index.ts'

const isWrite = ({ method }) => method !== 'GET'
const isTaskPoll = ({ path }) => /\/tasks\/.*\/status$/.test(path)

describe('an install', () => {
  test('waits out a clone that holds its lock for 90 seconds', async ({
    admin,
    site,
    nodeClock,
  }) => {
    const { faults, requests } = site.simulated
    faults.slowNextTask('qmclone', 90_000)
    const server = await site.create()
    await expect.poll(() => site.simulated.machines()).toMatchObject([{ lock: 'clone' }])

    nodeClock.skip(45_000)
    const polls = requests.filter(isTaskPoll).length
    await expect.poll(() => requests.filter(isTaskPoll).length).toBeGreaterThan(polls + 1)
    const waiting = await admin.get(`/api/admin/servers/${server.id}`)
    expect(waiting.status).toBe('installing')
    expect(waiting.operation.steps.map(({ state }) => state).join(' ')).toBe(
      `done running${' pending'.repeat(6)}`,
    )
    expect(requests.filter(isWrite)).toHaveLength(1)

    nodeClock.skip(45_000)
    expect(await settled(admin, server)).toMatchObject({ status: null, power: 'running' })
    expect(site.simulated.machines()).toHaveLength(1)
    // Any sooner, and a node that restarted would boot it without its addresses and filters.
    expect(requests.filter(isWrite).at(-2)?.parameters).toMatchObject({ onboot: '1' })
  })

  test('sends nothing once its lease has gone to another worker', async ({ panel, site }) => {
    const thaw = site.simulated.faults.hang(/^GET .*\/qemu\/600\/config$/)
    const server = await site.create({ vmid: 600 })
    await expect
      .poll(() => site.simulated.requests.map(({ path }) => path).join())
      .toContain('/qemu/600/')
    await panel.services.db.query
      .updateTable('operations')
      .set({ turn: 99, turn_expires_at: new Date(Date.now() + HOUR) })
      .where('id', '=', server.operation.id)
      .execute()

    thaw()
    await expect
      .poll(() => panel.logLines.map((line) => JSON.parse(line)))
      .toContainEqual(
        expect.objectContaining({
          operationId: server.operation.id,
          msg: 'an operation was taken from this worker',
        }),
      )
    expect(site.simulated.requests.filter(isWrite)).toEqual([])
  })

  test('tries again after a lock timeout and an unreachable node', async ({ site }) => {
    const message = "can't lock file '/var/lock/qemu-server/lock-100.conf' - got timeout"
    site.simulated.faults.refuse(/^PUT .*\/config$/, { message, times: 2 })
    site.simulated.faults.failNextTask('qmstart', message)
    site.simulated.faults.refuse(/^POST .*\/clone$/, { message: 'Connection refused', status: 595 })

    expect(await site.install()).toMatchObject({ power: 'running' })
  })

  test.for(['at_once', 'in_task'] as const)(
    'moves to another VMID when someone takes its own (%s), and leaves theirs alone',
    async (when, { site }) => {
      site.simulated.faults.collideNextClone(when)
      const server = await site.install()

      const [theirs, ours] = site.simulated.machines()
      expect(theirs).toMatchObject({ status: 'stopped', config: { name: 'someone-elses' } })
      expect(ours).toMatchObject({ vmid: server.vmid, status: 'running' })
    },
  )

  test("fails, and never touches the other's VM, when a chosen VMID is taken", async ({
    admin,
    site,
  }) => {
    site.simulated.faults.collideNextClone('in_task')
    const server = await settled(admin, await site.create({ vmid: 5000 }))
    expect(server.status).toBe('install_failed')
    expect(server.operation.detail).toContain('VMID 5000 is taken')

    await admin.ok('DELETE', `/api/admin/servers/${server.id}`)
    await gone(admin, server)
    expect(site.simulated.machines()).toMatchObject([{ vmid: 5000 }])
    expect(site.simulated.requests.filter(isWrite)).toHaveLength(1)
  })

  test("that fails keeps the node's words from its owner, who can retry it", async ({
    admin,
    site,
  }) => {
    site.simulated.faults.failNextTask('qmclone', 'clone failed: /dev/pve/secret')
    const server = await settled(admin, await site.create())
    expect(server.status).toBe('install_failed')
    expect(server.operation.steps.find(({ state }) => state === 'failed').name).toBe('clone')
    expect(server.operation.detail).toContain('/dev/pve/secret')

    const path = `/api/client/servers/${server.id}`
    const asOwner = await site.owner.client.get(path)
    expect(asOwner.operation.failure).toContain('Try again')
    expect(JSON.stringify(asOwner)).not.toContain('/dev/pve')

    await site.owner.client.ok('POST', `${path}/retry-installation`, [])
    expect(await settled(admin, server)).toMatchObject({ status: null, power: 'running' })
    expect(site.simulated.acceptsPassword(server.vmid, SERVER_PASSWORD)).toBe(true)
    expect(await site.owner.client.conflict('POST', `${path}/retry-installation`)).toContain(
      'no failed installation',
    )
  })

  test('is retried with another password, but not with a hidden template', async ({
    admin,
    site,
  }) => {
    const mend = site.simulated.faults.fillStorage()
    const server = await settled(admin, await site.create())
    expect(server.operation.failure).toContain('out of disk space')
    mend()
    const vmid = site.simulated.templates[1].vmid
    const hidden = await admin.ok('POST', `${site.groupPath}/templates`, {
      name: 'Internal',
      vmid,
      hidden: 1,
    })
    const { client } = site.owner
    const path = `/api/client/servers/${server.id}`

    const [group] = await client.get(`${path}/settings/template-groups`)
    expect(group.templates.data).toEqual([
      { uuid: site.template.uuid, name: 'Debian 13', hidden: false, order_column: 1 },
    ])
    expect(
      await client.invalid('POST', `${path}/retry-installation`, { template_uuid: hidden.uuid }),
    ).toHaveProperty('template_uuid')
    await client.ok('POST', `${path}/retry-installation`, { account_password: ' another one ' })
    await settled(admin, server)
    expect(site.simulated.acceptsPassword(server.vmid, ' another one ')).toBe(true)
  })

  test('that never ends fails at its deadline, and its task is cancelled', async ({
    panel,
    admin,
    site,
  }) => {
    const clone = site.simulated.faults.holdNextTask('qmclone')
    const server = await site.create()
    await clone.started
    await panel.services.db.query
      .updateTable('operations')
      .set({ deadline_at: new Date() })
      .where('id', '=', server.operation.id)
      .execute()

    const failed = await settled(admin, server)
    expect(failed.status).toBe('install_failed')
    expect(failed.operation.failure).toContain('did not finish in time')
    expect(site.simulated.machines()).toEqual([])
  })

  test('that could not clean up says so', async ({ admin, site }) => {
    site.simulated.faults.failNextTask('qmstart')
    site.simulated.faults.failNextTask('qmdestroy', 'disk is busy')
    const server = await settled(admin, await site.create())
    expect(server.operation.detail).toMatch(/Cleaning up failed as well: .*disk is busy/)
    expect(site.simulated.machines()).toHaveLength(1)
  })

  test('whose VM has moved makes no second one, and keeps its address', async ({ admin, site }) => {
    const resize = site.simulated.faults.holdNextTask('resize')
    const server = await site.create()
    await resize.started
    site.simulated.editMachine(server.vmid, { node: 'elsewhere' })
    resize.release()
    expect((await settled(admin, server)).operation.detail).toContain(
      'has moved or lost its marker',
    )

    await admin.ok('POST', `/api/client/servers/${server.id}/retry-installation`)
    expect(await settled(admin, server)).toMatchObject({ status: 'install_failed' })
    await admin.ok('DELETE', `/api/admin/servers/${server.id}`)
    expect(await settled(admin, server)).toMatchObject({ status: 'deletion_failed' })
    expect(site.simulated.machines()).toHaveLength(1)
  })

  test('is not undone by a question that the node refuses to answer', async ({ site }) => {
    const { faults } = site.simulated
    faults.refuse(/^GET .*\/tasks\/.*\/status$/, { message: 'got timeout' })
    site.simulated.onRequest(({ path }) => {
      if (path.endsWith('/start')) faults.refuse(/\/status\/current$/, { message: 'got timeout' })
    })
    await site.install()
    expect(site.simulated.machines()).toMatchObject([{ status: 'running' }])
  })

  test('does not lose the time in which no process worked on it', async ({
    panel,
    admin,
    site,
  }) => {
    const clone = site.simulated.faults.holdNextTask('qmclone')
    const server = await site.create()
    await clone.started
    // As if its worker had died two hours ago, with an hour to go.
    await sql`
      update operations set turn = turn + 100, turn_taken = true,
        turn_expires_at = now() - interval '2 hours', deadline_at = now() - interval '1 hour'
      where id = ${server.operation.id}`.execute(panel.services.db.query)
    await reviveOperations(panel.services)
    clone.release()

    expect(await settled(admin, server)).toMatchObject({ status: null, power: 'running' })
  })

  test('waits for a node that is down, and says why', async ({ admin, site }) => {
    const mend = site.simulated.faults.goOffline()
    const server = await site.create()
    const detail = async () => (await admin.get(`/api/admin/servers/${server.id}`)).operation.detail
    await expect.poll(detail).toContain(site.simulated.host)

    mend()
    expect(await settled(admin, server)).toMatchObject({
      status: null,
      operation: { detail: null },
    })
  })

  test('on a node that hangs does not hold up another node', async ({ admin, site }) => {
    const other = await addSite(admin, await startTestNode())
    const mend = site.simulated.faults.hang(/\/qemu\//)
    const stuck = []
    for (let n = 0; n < 10; n++) stuck.push(await site.create({ limits: { ipv4_count: 0 } }))

    const server = await other.install()
    expect(site.simulated.machines()).toEqual([])
    mend()
    await admin.ok('DELETE', `/api/admin/servers/${server.id}?no_purge=1`)
    await admin.ok('DELETE', other.nodePath)
    await other.simulated.close()
    for (const each of stuck) expect((await settled(admin, each)).status).toBeNull()
  })
})
