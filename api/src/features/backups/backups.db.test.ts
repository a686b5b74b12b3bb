import { sql } from 'kysely'
import { expect } from 'vitest'
import { eagerTest as test, gone } from '../../testing/index.ts'
import { serverWithBackups } from '../../testing/backups.ts'

test('backups are made, locked and deleted within their limits', async ({ panel, admin, site }) => {
  const { simulated } = site
  const { client, path, backUp, summary, names, idle, change } = await serverWithBackups(
    { panel, admin, site },
    { limits: { backups: 2 } },
  )
  const events = await client.listen()
  expect(await client.invalid('POST', path, { name: 'x'.repeat(41), mode: 'fast' })).toEqual({
    name: 'Must be at most 40 characters.',
    mode: 'Must be one of: snapshot, suspend, stop.',
  })

  const first = await backUp(' {{vmid}}, "one" ', {
    compression_type: 'gzip',
    mode: 'suspend',
    is_locked: true,
  })
  expect(first).toMatchObject({ name: '{{vmid}}, "one"', state: 'succeeded', is_locked: true })
  expect(simulated.archives()).toMatchObject([
    { format: 'vma.gz', isProtected: true, bytes: first.size },
  ])
  expect(simulated.requests.find(({ path }) => path.endsWith('/vzdump'))?.parameters.mode).toBe(
    'suspend',
  )
  await expect
    .poll(() => events.changes)
    .toContainEqual(expect.objectContaining({ resource: 'backup' }))
  events.close()
  expect(await client.conflict('DELETE', first.path)).toContain('Unlock it first')

  // It keeps to its own storage when the node's changes.
  await admin.ok('PUT', site.nodePath, { ...site.fields, backup_storage: 'pbs' })
  const second = await client.ok('POST', path, { name: 'two' })
  await idle()
  expect(simulated.archives()[1].volid).toMatch(/^pbs:backup\/vm\//)
  expect(await client.conflict('POST', path, { name: 'three' })).toContain('may keep 2 backups')
  expect(await client.ok('PATCH', first.path, { is_locked: false })).toMatchObject({
    is_locked: false,
  })
  expect(simulated.archives()[0].isProtected).toBe(false)

  await client.ok('DELETE', first.path)
  await client.ok('DELETE', `${path}/${second.uuid}`)
  expect([await names(), (await summary()).slots_used]).toEqual([[], 0])
  await expect.poll(() => simulated.archives()).toEqual([])
  const refused = await client.send('POST', path, { name: 'three' })
  expect(refused.status).toBe(429)
  expect(Number(refused.headers.get('retry-after'))).toSatisfy((wait) => wait > 0 && wait <= 600)

  await change({ backup_limit: 0 })
  expect(await client.conflict('POST', path, { name: 'three' })).toContain('not included')
})

test('a locked backup that failed uses no slot, is mailed, and needs no unlocking', async ({
  panel,
  admin,
  site,
}) => {
  const { simulated } = site
  const { server, client, path, backUp, summary, idle, vm } = await serverWithBackups(
    { panel, admin, site },
    { limits: { backups: 1 } },
  )
  const mend = simulated.faults.breakBackupStorage('full')
  const failed = await backUp('doomed', { is_locked: true })
  mend()
  expect(failed).toMatchObject({
    state: 'failed',
    failure: expect.stringContaining('run out of disk space'),
  })
  expect((await idle()).operation.detail).toContain('No space left on device')
  expect((await summary()).slots_used).toBe(0)
  expect(await client.conflict('POST', `${failed.path}/restore`)).toContain('cannot be restored')
  await client.ok('DELETE', failed.path)
  const mails = await panel.services.db.query
    .selectFrom('outbox')
    .selectAll()
    .where('user_id', '=', server.user_id)
    .execute()
  expect(mails.map(({ letter }) => letter.subject)).toContain('A backup of web-1 failed')

  const endless = simulated.faults.holdNextTask('vzdump')
  await client.ok('POST', path, { name: 'endless' })
  await endless.started
  await panel.services.db.query
    .updateTable('operations')
    .set({ deadline_at: sql`deadline_at - interval '6 hours'` })
    .where('server_id', '=', server.internal_id)
    .execute()
  await idle()
  expect((await client.get(path))[0].failure).toContain('did not finish in time')
  expect(vm().lock).toBeNull()
})

test('a running backup blocks what can wait, and gives way to what cannot', async ({
  panel,
  admin,
  site,
}) => {
  const { simulated } = site
  const { client, path, serverPath, adminPath, age, power, vm } = await serverWithBackups(
    { panel, admin, site },
    { start_on_completion: true },
  )
  async function startHeld(name: string) {
    await age()
    const { started } = simulated.faults.holdNextTask('vzdump')
    const { uuid } = await client.ok('POST', path, { name })
    await started
    return `${path}/${uuid}`
  }

  const running = await startHeld('first')
  expect(await client.get(serverPath)).toMatchObject({
    status: null,
    power: 'running',
    operation: { kind: 'backup' },
  })
  expect(await client.conflict('PATCH', `${serverPath}/state`, { state: 'restart' })).toContain(
    'A backup of this server is running',
  )
  expect(await client.conflict('POST', path, { name: 'second' })).toContain('is running')
  expect(await client.conflict('DELETE', running)).toContain('still being made')
  expect(await admin.conflict('DELETE', adminPath)).toContain('“first” of web-1 is running')
  expect((await power('kill')).operation).toMatchObject({ kind: 'power', state: 'succeeded' })
  expect(vm()).toMatchObject({ status: 'stopped', lock: null })

  await power('start')
  await startHeld('second')
  await admin.ok('POST', `${adminPath}/settings/suspend`)
  await expect.poll(vm).toMatchObject({ status: 'stopped', lock: null })
  expect(await client.conflict('GET', path)).toBe('This server is suspended.')
  await admin.ok('POST', `${adminPath}/settings/unsuspend`)
  const cancelled = { state: 'failed', failure: expect.stringContaining('cancelled') }
  expect(await client.get(path)).toMatchObject([cancelled, cancelled])
  expect(simulated.archives()).toEqual([])
})

test('with the node down nothing is saved, and an archive that outran its failure is removed', async ({
  panel,
  admin,
  site,
  hurry,
}) => {
  const { simulated } = site
  const { client, path, backUp, age, idle } = await serverWithBackups({ panel, admin, site })
  const kept = await backUp('kept')
  await age()
  hurry({ nodeOutage: 0, sweepRetry: 100 })
  const task = simulated.faults.holdNextTask('vzdump')
  await client.ok('POST', path, { name: 'orphan' })
  await task.started
  const comeBack = simulated.faults.goOffline()
  await idle()
  await site.health('offline')
  task.release()
  await expect.poll(() => simulated.archives()).toHaveLength(2)

  const before = await client.get(path)
  expect(before).toMatchObject([{ state: 'failed' }, { state: 'succeeded' }])
  const replies = [
    await client.send('POST', path, { name: 'new' }),
    await client.send('PATCH', kept.path, { is_locked: true }),
    await client.send('POST', `${kept.path}/restore`),
    await client.send('DELETE', kept.path),
  ]
  expect(replies.map(({ status }) => status)).toEqual([503, 503, 503, 503])
  expect(await client.get(path)).toEqual(before)
  comeBack()
  await expect
    .poll(() => simulated.archives())
    .toMatchObject([{ notes: expect.stringContaining(kept.uuid) }])
})

test("a server has only its own backups, even under another's VMID, and takes only those along", async ({
  panel,
  admin,
  site,
}) => {
  const { simulated } = site
  const former = await serverWithBackups({ panel, admin, site }, { vmid: 4321 })
  const theirs = await former.backUp('theirs')
  const neighbour = await serverWithBackups({ panel, admin, site })
  const borrowed = `${neighbour.path}/${theirs.uuid}`
  for (const [method, path] of [
    ['PATCH', borrowed],
    ['DELETE', borrowed],
    ['POST', `${borrowed}/restore`],
  ]) {
    expect((await neighbour.client.send(method, path, { is_locked: true })).status).toBe(404)
  }

  await admin.ok('DELETE', `${former.adminPath}?no_purge=1`)
  simulated.removeMachine(4321)
  const heir = await serverWithBackups({ panel, admin, site }, { vmid: 4321 })
  expect(await heir.names()).toEqual([])
  await heir.backUp('own', { is_locked: true })

  const mend = simulated.faults.breakBackupStorage('offline')
  await admin.ok('DELETE', heir.adminPath)
  expect((await heir.idle()).status).toBe('deletion_failed')
  expect([heir.vm(), simulated.archives().length]).toEqual([undefined, 2])
  mend()
  await admin.ok('DELETE', heir.adminPath)
  await gone(admin, heir.server)
  expect(simulated.archives()).toMatchObject([{ notes: expect.stringContaining(theirs.uuid) }])
})
