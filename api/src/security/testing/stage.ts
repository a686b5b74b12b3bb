/** A panel, and all that it talks to, on loopback. */

import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { cpSync, mkdirSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { writeRemote } from '@berth/deploy/testing'
import ssh2 from 'ssh2'
import { readConfig } from '../../config.ts'
import { makeKeyPair } from '../../drivers/libvirt/shell/keys.ts'
import { HOUR } from '../../durations.ts'
import { startMailbox } from '../../features/mail/testing/mailbox.ts'
import { readGatewayConfig } from '../../gateway/config.ts'
import { startGateway } from '../../gateway/gateway.ts'
import { buildWorkerApp } from '../../http/worker-app.ts'
import { createLogger } from '../../log.ts'
import { startPanel } from '../../panel.ts'
import { startTestNode } from '../../simulator/testing/index.ts'
import { inThisProcess } from '../../testing/in-process.ts'
import { ADMIN, makeStorage } from '../../testing/index.ts'
import { Rehearsals } from './rehearsal.ts'
import { watchingApp } from './watched-apps.ts'

export const REMOTE = { name: 'extra', pinned: '1.0.0', unpinned: '2.0.0' }

const TIMING = {
  survey: HOUR,
  chores: 5000,
  watch: 2000,
  downloadProgress: 500,
  outbox: 1000,
  lostRequest: 200,
  release: Infinity,
  inspect: Infinity,
  // So that only an announcement can end a stream or a console.
  streamHeartbeat: HOUR,
  consoleKeepalive: HOUR,
  nodeRequest: 120_000,
  edit: 60_000,
}

/** Text that occurs nowhere by chance. */
export function mark(name: string) {
  return `${name}${randomBytes(8).toString('hex')}`
}

export type Stage = Awaited<ReturnType<typeof setStage>>

export async function setStage({ hooks = (_app) => {}, smtp = {}, logLevel = 'error' } = {}) {
  const stops: (() => unknown)[] = []
  const planted = {
    // With what each encoding spells differently.
    password: `${mark('user')} "é/+&`,
    newPassword: `${mark('renewed')} "é/+&`,
    serverPassword: `${mark('Root7')} "/+&`,
    isoLogin: mark('login'),
    isoSignature: mark('signature'),
    webhookKey: mark('hook'),
    metricsToken: mark('metrics'),
    encryptionKey: randomBytes(32).toString('base64'),
  }
  const storage = await makeStorage()
  const simulated = await startTestNode({
    peers: ['second', 'third'],
    peerStorage: 'lvmthin',
    pace: 0.001,
  })
  const mailbox = await startMailbox(smtp)
  stops.push(
    () => storage.remove(),
    () => simulated.close(),
    () => mailbox.close(),
  )

  const receiver = { respond: (_request, response) => response.writeHead(204).end() }
  const webServer = createServer((request, response) => receiver.respond(request, response))
  const sshServer = new ssh2.Server({ hostKeys: [makeKeyPair().privateKey] }, (client) =>
    client.on('error', () => {}).on('authentication', (attempt) => attempt.reject()),
  )
  for (const server of [webServer, sshServer]) {
    await once(server.listen(0, '127.0.0.1'), 'listening')
    stops.push(() => server.close())
  }

  const env = {
    ...storage.env,
    ...mailbox.env,
    ...storeWithRemote(storage.env.BERTH_DATA_DIR),
    BERTH_PORT: '0',
    BERTH_KEY: planted.encryptionKey,
    BERTH_ADMIN_EMAIL: ADMIN.email,
    BERTH_ADMIN_PASSWORD: planted.password,
    BERTH_WEBHOOK_SUBNETS: '127.0.0.1',
    BERTH_METRICS_TOKEN: planted.metricsToken,
    BERTH_RATE_LIMITS: 'off',
  }
  const logLines: string[] = []
  const log = createLogger(logLevel, { write: (line) => logLines.push(line) })
  const rehearsals = new Rehearsals()
  const panel = await watchingApp(
    async () => inThisProcess(await startPanel({ config: readConfig(env), log, timing: TIMING })),
    (app) => {
      rehearsals.attach(app)
      hooks(app)
    },
  )
  stops.push(() => panel.stop())
  const { db } = panel.services
  const worker = await watchingApp(async () => {
    const app = await buildWorkerApp(panel.services, readConfig(env))
    stops.push(() => app.close())
    return { url: await app.listen({ host: '127.0.0.1', port: 0 }) }
  })

  return {
    ...planted,
    env,
    panel,
    /** What `berth worker` listens with. */
    worker,
    db,
    logLines,
    simulated,
    mailbox,
    receiver,
    webhookUrl: `http://127.0.0.1:${webServer.address().port}/hook?key=${planted.webhookKey}`,
    sshAddress: { fqdn: '127.0.0.1', port: sshServer.address().port },
    /** The simulated node only pretends to fetch it, and fails to for a host in `.invalid`. */
    isoLink: (host: string) =>
      `https://user:${planted.isoLogin}@${host}/rescue.iso?signature=${planted.isoSignature}`,
    rehearse: <T>(work: () => Promise<T>) => rehearsals.run(db, work),

    async startGateway(bearer: string) {
      const config = readGatewayConfig({
        BERTH_URL: panel.url,
        BERTH_COTERM_TOKEN: bearer,
        BERTH_COTERM_HOST: '127.0.0.1',
        BERTH_COTERM_PORT: '0',
      })
      const gateway = await watchingApp(() => startGateway(config, log))
      stops.push(() => gateway.stop())
      return gateway
    },

    async stop() {
      for (const stop of stops.toReversed()) await stop()
    },
  }
}

/** Gives the settings that make a panel follow it. */
function storeWithRemote(dataDir: string) {
  const store = join(dataDir, 'store')
  const [pin] = [REMOTE.pinned, REMOTE.unpinned].map((version) => {
    const { folder, hash } = writeRemote(dataDir, REMOTE.name, { version, text: version })
    cpSync(folder, join(store, 'remotes', REMOTE.name, version), { recursive: true })
    return { version, hash }
  })
  mkdirSync(join(store, 'environments'))
  writeFileSync(
    join(store, 'environments', 'staging.json'),
    JSON.stringify({ remotes: { [REMOTE.name]: pin }, previews: true }),
  )
  return { BERTH_STORE: store, BERTH_ENVIRONMENT: 'staging' }
}
