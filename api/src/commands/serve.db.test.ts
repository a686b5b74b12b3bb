import { randomBytes } from 'node:crypto'
import { readFile, rm, stat } from 'node:fs/promises'
import { connect } from 'node:net'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { describe, expect, onTestFinished } from 'vitest'
import {
  ADMIN,
  addSite,
  isRepeat,
  onPostgres,
  ownStorage,
  settled,
  signIn,
  test,
} from '../testing/index.ts'
import { serve } from '../testing/process.ts'
import { runBerth } from '../testing/run-berth.ts'

const ownEnv = async (options = {}) => (await ownStorage(options)).env

describe('berth serve', { timeout: 180_000 }, () => {
  test('prints a password once, stops cleanly, and keeps everything', async ({ simulated }) => {
    // The packaging tests start the embedded database from nothing, which takes long.
    const env = { ...(await ownEnv({ bare: onPostgres })), BERTH_ADMIN_PASSWORD: '' }
    const first = serve(env)
    const url = await first.url()
    const password = /Password: (\S{20})\n/.exec(first.output.stdout)?.[1] ?? ''
    const admin = await signIn(url, { email: ADMIN.email, password })
    const site = await addSite(admin, simulated)
    const server = await site.install()
    // The first survey labels the node as simulated.
    await site.health('online')
    const paths = [
      'users',
      'locations',
      'address-pools',
      'servers',
      'activity',
      `nodes/${site.node.id}/addresses`,
      `nodes/${site.node.id}/template-groups`,
    ]
    const everything = () => Promise.all(paths.map((path) => admin.get(`/api/admin/${path}`)))
    const before = await everything()

    // Neither an open stream nor a node that hangs may hold up the exit.
    const stream = await admin.listen()
    const mend = simulated.faults.hang()
    await new Promise(
      (resolve) =>
        simulated.onRequest(resolve) &&
        void site.owner.client.get(`/api/client/servers/${server.id}/state`),
    )
    // A request that is still arriving gets its answer.
    const late = connect(Number(new URL(url).port), '127.0.0.1')
    await new Promise((resolve) => late.write('GET /readyz HTTP/1.1\r\nHost: panel\r\n', resolve))
    const listens = () => fetch(`${url}/healthz`).then(Boolean, () => false)
    expect(await listens()).toBe(true)
    const stopped = first.stop('SIGTERM')
    await expect.poll(listens).toBe(false)
    late.write('\r\n')
    expect(await text(late)).toMatch(/^HTTP\/1.1 200/)
    expect(await stopped).toBe(0)
    await expect.poll(() => stream.ended).toBe(true)
    mend()
    const levels = first.output.stderr
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).level)
    expect(new Set(levels)).toEqual(new Set(['info']))

    const second = serve({ ...env, BERTH_PORT: new URL(url).port })
    await second.url()
    expect(second.output.stdout).not.toContain('Password:')
    expect(await everything()).toEqual(before)
  })

  test('killed in the middle of an install, twice, ends with exactly one working VM', async ({
    simulated,
  }) => {
    const env = await ownEnv()
    let panel = serve(env)
    const url = await panel.url()
    const admin = await signIn(url, ADMIN)
    const site = await addSite(admin, simulated)

    /** The node carries the request out, but the panel dies before it hears so. */
    async function killedAt(ending: string) {
      await new Promise((resolve) => {
        const stopWatching = simulated.onRequest(({ method, path }) => {
          if (method !== 'POST' || !path.endsWith(ending)) return
          stopWatching()
          resolve(panel.stop('SIGKILL'))
        })
      })
    }
    const restart = () => (panel = serve({ ...env, BERTH_PORT: new URL(url).port })).url()

    const clone = simulated.faults.holdNextTask('qmclone')
    const killedCloning = killedAt('/clone')
    const server = await site.create()
    await killedCloning
    const killedStarting = killedAt('/start')
    await restart()
    clone.release()
    await killedStarting
    await restart()

    expect(await settled(admin, server)).toMatchObject({ status: null, power: 'running' })
    expect(simulated.machines()).toMatchObject([
      { vmid: server.vmid, status: 'running', lock: null },
    ])
    expect(simulated.requests.filter(({ path }) => path.endsWith('/clone'))).toHaveLength(1)
  })

  test('shares PostgreSQL with a second process, but refuses to share the embedded database', async ({
    simulated,
  }) => {
    const env = await ownEnv()
    const first = serve(env)
    const admin = await signIn(await first.url(), ADMIN)
    const second = serve(env)
    if (!onPostgres) {
      expect(await second.exitCode).toBe(1)
      expect(second.output.stderr).toMatch(
        /^Berth cannot start\. Another Berth process is using the embedded database in /,
      )
      expect(await admin.get('/api/admin/users')).toHaveLength(1)
      return
    }

    const elsewhere = await signIn(await second.url(), ADMIN)
    const stream = await elsewhere.listen()
    const site = await addSite(admin, simulated)
    const clone = simulated.faults.holdNextTask('qmclone')
    const server = await site.create()
    await clone.started
    await first.stop('SIGKILL')
    clone.release()

    expect(await settled(elsewhere, server)).toMatchObject({ status: null })
    expect(simulated.machines()).toHaveLength(1)
    expect(stream.changes).toContainEqual({ resource: 'location' })
  })

  // The rest does not depend on the database, and PostgreSQL's panels start much sooner.
  if (isRepeat) return

  test('will not split its work on the embedded database', async () => {
    const { BERTH_DATA_DIR } = await ownEnv()
    for (const command of [['worker'], ['serve', '--no-worker']]) {
      const refused = runBerth(command, { BERTH_DATA_DIR, BERTH_PORT: '0' })
      onTestFinished(() => void refused.signal('SIGKILL'))
      expect(await refused.exitCode).toBe(1)
      expect(refused.output.stderr).toMatch(
        /cannot start\. Only one process .*\n.*BERTH_DATABASE_URL/,
      )
    }
  })

  test('keeps its key private, and will not start without that very key', async () => {
    const env = await ownEnv()
    const keyFile = join(env.BERTH_DATA_DIR, 'secret.key')
    const first = serve(env)
    await first.url()
    await first.stop('SIGINT')
    expect((await stat(keyFile)).mode & 0o777).toBe(0o600)
    const key = await readFile(keyFile, 'utf8')
    await rm(keyFile)

    for (const [BERTH_KEY, words] of [
      [undefined, 'the key is not in'],
      [randomBytes(32).toString('base64'), 'is not the one'],
    ]) {
      const refused = serve({ ...env, BERTH_KEY })
      expect(await refused.exitCode).toBe(1)
      expect(refused.output.stderr).toContain(words)
    }
    await signIn(await serve({ ...env, BERTH_KEY: key }).url(), ADMIN)
  })

  test('on a port in use says so, and does not spend the first password', async ({ simulated }) => {
    const env = { ...(await ownEnv()), BERTH_ADMIN_PASSWORD: '' }
    const refused = serve({ ...env, BERTH_PORT: String(simulated.port) })
    expect(await refused.exitCode).toBe(1)
    expect(refused.output.stderr).toContain(`Port ${simulated.port} on 127.0.0.1 is in use`)

    const second = serve(env)
    await second.url()
    expect(second.output.stdout).toContain('Password:')
  })
})
