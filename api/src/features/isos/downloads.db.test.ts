import { createHash } from 'node:crypto'
import { sql } from 'kysely'
import { describe, expect, onTestFinished } from 'vitest'
import { NOW } from '../../database/database.ts'
import { HOUR } from '../../durations.ts'
import { startTestNode } from '../../simulator/testing/index.ts'
import {
  addSite,
  ADMIN,
  type Client,
  EAGER_CHORES,
  eagerTest as test,
  makeStorage,
  nodeFields,
  signIn,
  startTestPanel,
} from '../../testing/index.ts'

const LINK = 'https://mirror.example.com/rescue.iso'
const RESCUE = { name: 'Rescue', file_name: 'rescue.iso', link: LINK }

function becomes(admin: Client, path: string, expected: object) {
  return expect.poll(() => admin.get(path)).toMatchObject(expected)
}

function failedFor(failure: string, detail: unknown = expect.any(String)) {
  return { state: 'failed', download: { failure, detail } }
}

function sentTo({ requests }) {
  return requests.filter(({ path }) => path.endsWith('/download-url'))
}

test('an ISO is downloaded with progress, mounted only when whole, and deleted with its file on request', async ({
  panel,
  admin,
  site,
  nodeClock,
}) => {
  const { simulated, nodePath } = site
  const isos = `${nodePath}/isos`
  const hardware = `/api/client/servers/${(await site.install()).id}/settings/hardware/isos`
  const link = 'https://me:hunter2@mirror.example.com/rescue.iso?signature=s3cret'
  const digest = createHash('sha256').update(LINK).digest('hex')
  const probe = `${nodePath}/tools/query-remote-file`
  const byGet = `${probe}?link=${encodeURIComponent(link)}`
  const probed = await admin.get(byGet)
  const asPage = await admin.fetch(byGet, { headers: { 'sec-fetch-site': 'same-origin' } })
  const asScript = await admin.fetch(byGet, { headers: { 'x-xsrf-token': '' } })
  expect([asPage.status, asScript.status]).toEqual([200, 200])
  expect(probed).toMatchObject({ file_name: 'rescue.iso' })
  expect(await admin.invalid('POST', probe, { link: 'https://a.invalid/a.iso' })).toEqual({
    link: expect.stringContaining('cannot fetch'),
  })
  for (const [fields, problem] of [
    [{ file_name: simulated.isos[0].fileName }, 'has a file of this name'],
    [{ checksum: digest, checksum_algorithm: 'SHA-1' }, 'length of sha256, not of sha1'],
  ]) {
    const errors = await admin.invalid('POST', isos, { ...RESCUE, ...fields })
    expect(Object.values(errors)).toEqual([expect.stringContaining(problem)])
  }

  simulated.faults.slowNextTask('download', HOUR)
  const held = await admin.ok('POST', isos, {
    ...RESCUE,
    should_download: 1,
    link,
    file_name: 'rescue (2).ISO',
    checksum: `${digest.toUpperCase()} *rescue.iso\r\n`,
  })
  const iso = `${isos}/${held.uuid}`
  expect(held).toMatchObject({ state: 'downloading', source: LINK, file_name: 'rescue__2_.iso' })
  await becomes(admin, iso, { size: probed.size })
  nodeClock.skip(HOUR / 2)
  await expect
    .poll(async () => (await admin.get(iso)).download.received / probed.size)
    .toBeCloseTo(0.5, 1)
  expect(sentTo(simulated)).toMatchObject([
    { parameters: { url: link, checksum: digest, 'checksum-algorithm': 'sha256' } },
  ])
  expect(await site.owner.client.get(hardware)).toEqual([])
  expect(await admin.conflict('POST', `${hardware}/${held.uuid}/mount`)).toContain('downloaded')
  expect(await admin.conflict('DELETE', iso)).toContain('still downloading')
  const { rows } = await sql`select * from iso_downloads, isos, activity`.execute(
    panel.services.db.query,
  )
  expect(JSON.stringify([rows, await admin.get(isos), panel.logLines])).not.toMatch(
    /hunter2|s3cret/,
  )

  nodeClock.skip(HOUR)
  await becomes(admin, iso, { state: 'ready', size: probed.size, download: null })
  await site.owner.client.ok('POST', `${hardware}/${held.uuid}/mount`)
  expect(await admin.conflict('DELETE', `${iso}?delete_file=1`)).toContain('mounted on web-1')
  await site.owner.client.ok('POST', `${hardware}/${held.uuid}/unmount`)

  // Unasked, the file stays, and can be added again.
  const files = async () =>
    (await admin.get(`${nodePath}/tools/iso-files`)).map((file) => file.file_name)
  expect(await files()).not.toContain(held.file_name)
  await admin.ok('DELETE', iso)
  expect(await files()).toContain(held.file_name)
  const { uuid } = await admin.ok('POST', isos, { name: 'Again', file_name: held.file_name })

  const mend = simulated.faults.revokePrivileges('Datastore.Allocate')
  const refused = await admin.send('DELETE', `${isos}/${uuid}?delete_file=1`)
  expect(refused).toMatchObject({
    status: 503,
    body: { message: expect.stringContaining('Datastore.Allocate') },
  })
  mend()
  const deliver = simulated.faults.hang(/^DELETE .*\/content\//)
  const deleting = admin.ok('DELETE', `${isos}/${uuid}?delete_file=1`)
  await expect
    .poll(() => simulated.requests.filter(({ method }) => method === 'DELETE'))
    .toHaveLength(2)
  expect(await admin.conflict('POST', `${hardware}/${uuid}/mount`)).toContain('being deleted')
  deliver()
  await deleting
  expect(simulated.isoFiles()).not.toContain(held.file_name)
  expect(await admin.get(isos)).toEqual([])
})

test('a download that fails or is cancelled says why, and can be retried', async ({
  panel,
  admin,
  site,
  hurry,
}) => {
  const { simulated } = site
  const isos = `${site.nodePath}/isos`
  const start = async (fields: object) =>
    `${isos}/${(await admin.ok('POST', isos, { ...RESCUE, ...fields })).uuid}`
  hurry({ downloadProgress: 0 })

  const dead = await start({ file_name: 'dead.iso', link: 'https://mirror.invalid/a.iso' })
  const corrupt = await start({ file_name: 'corrupt.iso', checksum: '0'.repeat(40) })
  await becomes(admin, dead, failedFor('link_unreachable'))
  await becomes(admin, corrupt, failedFor('checksum_mismatch'))

  const makeRoom = simulated.faults.fillIsoStorage()
  const iso = await start({})
  await becomes(admin, iso, failedFor('storage_full'))
  makeRoom()

  const task = simulated.faults.holdNextTask('download')
  await admin.ok('POST', `${iso}/retry`)
  await task.started
  expect(await admin.conflict('POST', `${iso}/retry`)).toContain('no failed download')
  await admin.ok('POST', `${iso}/cancel`)
  await becomes(admin, iso, failedFor('cancelled', null))
  task.release()
  expect(simulated.isoFiles()).not.toContain('rescue.iso')

  // Someone else's file takes the name meanwhile, and deleting the entry must not take it away.
  const { downloads } = await panel.services.drivers.forNode(site.node.id)
  await downloads.start(LINK, { storage: simulated.isoStorage, fileName: 'rescue.iso' }, null)
  await expect.poll(() => simulated.isoFiles()).toContain('rescue.iso')
  await admin.ok('POST', `${iso}/retry`)
  await becomes(admin, iso, failedFor('file_exists'))
  await admin.ok('DELETE', `${iso}?delete_file=1`)
  expect(simulated.isoFiles()).toContain('rescue.iso')

  for (const index of [1, 2, 3, 4, 5]) {
    simulated.faults.holdNextTask('download')
    await start({ file_name: `${index}.iso` })
  }
  expect(await admin.conflict('POST', `${dead}/retry`)).toContain('at most 5')
  hurry({ download: 0 })
  await expect
    .poll(async () =>
      (await admin.get(isos)).filter(({ download }) => download.failure === 'timed_out'),
    )
    .toHaveLength(5)
})

test("a retry never reports an earlier attempt's failure", async ({
  admin,
  site,
  hurry,
  nodeClock,
}) => {
  const { faults } = site.simulated
  const isos = `${site.nodePath}/isos`
  hurry({ downloadProgress: 0 })
  const task = faults.holdNextTask('download')
  const iso = `${isos}/${(await admin.ok('POST', isos, RESCUE)).uuid}`
  await expect.poll(async () => (await admin.get(iso)).download.received).toBeGreaterThan(0)

  // The first attempt fails unseen, during an outage.
  hurry({ nodeOutage: 0 })
  const mends = [faults.goOffline(), faults.fillIsoStorage()]
  await becomes(admin, iso, failedFor('node_unreachable'))
  task.release()
  nodeClock.skip(1000)
  for (const mend of mends) mend()

  // The second's request is lost on its way, so a search finds only the first's task.
  hurry({ nodeOutage: HOUR })
  faults.refuse(/download-url$/, { message: 'Connection timed out', status: 596 })
  await admin.ok('POST', `${iso}/retry`)
  await becomes(admin, iso, { state: 'ready' })
  expect(sentTo(site.simulated)).toHaveLength(3)
})

test('a download outlasts a lost reply, a restart and an outage, and is sent once', async () => {
  const storage = await makeStorage()
  const simulated = await startTestNode()
  const timing = { ...EAGER_CHORES, nodeOutage: 0 }
  let panels = [await startTestPanel(storage)]
  const stopPanels = () => Promise.all(panels.splice(0).map((panel) => panel.stop()))
  onTestFinished(async () => {
    await stopPanels()
    await Promise.all([simulated.close(), storage.remove()])
  })
  let admin = await signIn(panels[0].url, ADMIN)
  const isos = `${(await addSite(admin, simulated)).nodePath}/isos`

  const task = simulated.faults.holdNextTask('download')
  simulated.faults.loseReply(/download-url$/)
  const iso = `${isos}/${(await admin.ok('POST', isos, RESCUE)).uuid}`
  await task.started
  const { exclusive } = panels[0].services.db.backend
  await stopPanels()

  panels = [await startTestPanel(storage, { timing })]
  if (!exclusive) panels.push(await startTestPanel(storage, { timing }))
  admin = await signIn(panels[0].url, ADMIN)
  await expect.poll(async () => (await admin.get(iso)).download.received).toBeGreaterThan(0)

  const reconnect = simulated.faults.goOffline()
  await becomes(admin, iso, failedFor('node_unreachable'))
  expect((await admin.send('POST', isos, { ...RESCUE, file_name: 'b.iso' })).status).toBe(503)
  task.release()
  reconnect()
  await admin.ok('POST', `${iso}/retry`)
  await becomes(admin, iso, { state: 'ready' })
  expect(sentTo(simulated)).toHaveLength(1)
  const ends = (await admin.get('/api/admin/activity')).filter(
    ({ event }) => event === 'iso.download_end',
  )
  expect(ends.map(({ outcome }) => outcome)).toEqual(['success', 'failure'])
})

test('a process that is frozen loses its download, and a task that the node forgot is settled by its file', async ({
  panel,
  admin,
  site,
}) => {
  const { simulated } = site
  const { db } = panel.services
  const isos = `${site.nodePath}/isos`
  const thaw = simulated.faults.hang(/\/tasks\/.*\/status$/)
  const checksum = createHash('md5').update(LINK).digest('hex')
  const iso = `${isos}/${(await admin.ok('POST', isos, { ...RESCUE, checksum })).uuid}`
  const asked = () =>
    simulated.requests.filter(({ path }) => path.endsWith('/status') && path.includes('download'))
  await expect.poll(asked).toHaveLength(1)

  // As if its lease had run out.
  await db.query.updateTable('iso_downloads').set({ due_at: NOW }).execute()
  await expect.poll(asked).toHaveLength(2)
  await expect.poll(() => simulated.isoFiles()).toContain('rescue.iso')
  simulated.faults.forgetTasks()
  thaw()

  await becomes(admin, iso, { state: 'ready' })
  // The second request only has the node check the file, and only one of the two processes sends it.
  expect(sentTo(simulated)).toHaveLength(2)
})

test('a download is not sent on a check of its lease that has grown old', async ({
  panel,
  admin,
  site,
  hurry,
}) => {
  const { db, timing } = panel.services
  const { fence } = timing
  const isos = `${site.nodePath}/isos`
  hurry({ fence: 0 })
  const iso = `${isos}/${(await admin.ok('POST', isos, RESCUE)).uuid}`
  const heldBack = db.query
    .selectFrom('iso_downloads')
    .select('iso_id')
    .where('unreachable_since', 'is not', null)
  await expect.poll(() => heldBack.execute()).toHaveLength(1)
  expect(sentTo(site.simulated)).toEqual([])

  hurry({ fence })
  await becomes(admin, iso, { state: 'ready' })
})

describe('in a cluster', () => {
  test.override('simulated', async ({ nodeClock }, { onCleanup }) => {
    const node = await startTestNode({ peers: ['second'], now: () => nodeClock.now() })
    onCleanup(() => node.close())
    return node
  })

  test('a file stays while a server on another node has it mounted', async ({
    panel,
    admin,
    site,
  }) => {
    const { simulated } = site
    const file = { name: 'Shared', file_name: simulated.isos[0].fileName }
    const peer = await admin.ok(
      'POST',
      '/api/admin/nodes',
      nodeFields(simulated.peers[0], site.location.id),
    )
    const peerPath = `/api/admin/nodes/${peer.id}`
    const hardware = `/api/client/servers/${(await site.install()).id}/settings/hardware/isos`
    const mounted = await admin.ok('POST', `${site.nodePath}/isos`, file)
    await admin.ok('POST', `${hardware}/${mounted.uuid}/mount`)
    const twin = `${peerPath}/isos/${(await admin.ok('POST', `${peerPath}/isos`, file)).uuid}`
    const clusters = panel.services.db.query.selectFrom('nodes').select('cluster_id').distinct()
    await expect.poll(() => clusters.execute()).toHaveLength(1)

    expect(await admin.conflict('DELETE', `${twin}?delete_file=1`)).toContain('web-1')
    await admin.ok('DELETE', twin)
    expect(simulated.isoFiles()).toContain(file.file_name)
    await admin.ok('DELETE', peerPath)
  })
})
