import { readFileSync } from 'node:fs'
import { sql } from 'kysely'
import { expect, onTestFinished } from 'vitest'
import {
  Client,
  makeStorage,
  onPostgres,
  startTestPanel,
  startTestWorker,
  test as base,
} from '../testing/index.ts'

const TOKEN = 'a-token-for-the-metrics'
const env = { BERTH_METRICS_TOKEN: TOKEN }

const test = base.extend({
  panel: [
    async ({ storage }, provide) => {
      const panel = await startTestPanel(storage, { env, timing: { scrape: 60_000 } })
      await provide(panel)
      await panel.stop()
    },
    { scope: 'file' },
  ],
})

function ask(origin: string, token = TOKEN) {
  return fetch(`${origin}/api/metrics`, { headers: { authorization: `Bearer ${token}` } })
}

/** The samples, by name and labels. */
async function scrape({ url }: { url: string | null }) {
  const lines = (await (await ask(String(url))).text()).matchAll(/^([^#\n].*) (\S+)$/gm)
  return Object.fromEntries([...lines].map(([, series, value]) => [series, Number(value)]))
}

test('only the token opens them', async ({ panel, admin }) => {
  const replies = await Promise.all([
    ...['', TOKEN.slice(0, -1), `${TOKEN}x`, TOKEN].map((token) => ask(panel.url, token)),
    admin.fetch('/api/metrics'),
    fetch(`${panel.url}/api/metrics?token=${TOKEN}`),
  ])
  expect(replies.map(({ status }) => status)).toEqual([401, 401, 401, 200, 401, 401])
  expect(replies[3].headers.get('content-type')).toMatch(/^text\/plain; version=0.0.4/)
})

test("they show what happened, in no user's words, and as documented", async ({
  panel,
  admin,
  site,
}) => {
  const server = await site.install({ name: 'marked' })
  const webhook = await panel.services.db.query
    .insertInto('webhooks')
    .values({ url: 'https://127.0.0.1/marked', events: ['user.deleted'], sealed_secret: '' })
    .returning('id')
    .executeTakeFirstOrThrow()
  onTestFinished((await site.owner.client.listen()).close)
  const visitor = new Client(panel.url)
  await visitor.fetch('/api/marked?marked')
  await visitor.send('GET', '/api/client/servers/marked')
  await admin.send('POST', '/api/admin/locations', Array(30_000).fill(0))
  const held = site.simulated.faults.holdNextTask('qmshutdown')
  await site.owner.client.ok('PATCH', `/api/client/servers/${server.uuid}/state`, {
    state: 'shutdown',
  })
  await site.health('online')
  await sql`
    with slot as (insert into inspections (node_id, vmid) values (${site.node.id}, 7777) returning *)
    insert into findings (node_id, vmid, kind, details) select node_id, vmid, 'stray', '{}' from slot
  `.execute(panel.services.db.query)

  const samples = await scrape(panel)
  held.release()
  expect(samples).toMatchObject({
    'berth_http_requests_total{method="POST",route="/api/admin/servers",status="200"}': 1,
    'berth_http_requests_total{method="GET",route="/api/client/servers/:server",status="401"}': 1,
    'berth_http_requests_total{method="GET",route="other",status="404"}': 1,
    'berth_http_request_duration_seconds_count{method="POST",route="/api/admin/servers"}': 1,
    'berth_limit_refusals_total{limit="values"}': 1,
    'berth_limit_refusals_total{limit="login"}': 0,
    'berth_operations_last_hour{kind="install",outcome="succeeded"}': 1,
    'berth_operations_running{kind="power",state="running"}': 1,
    'berth_servers{status="usable"}': 1,
    'berth_servers{status="installing"}': 0,
    'berth_processes{role="all"}': 1,
    [`berth_node_up{node="${site.node.id}"}`]: 1,
    [`berth_addresses_free{pool="${site.pool.id}",family="ipv4"}`]: 4,
    [`berth_webhook_deliveries_waiting{webhook="${webhook.id}"}`]: 0,
    'berth_drift_findings{kind="stray"}': 1,
    berth_paused_after_restore: 0,
    berth_event_streams: 1,
    berth_database_up: 1,
  })
  expect(samples[`berth_node_calls_total{node="${site.node.id}",outcome="ok"}`]).toBeGreaterThan(5)
  expect(Object.keys(samples).join()).not.toMatch(new RegExp(`marked|${server.uuid}|${TOKEN}`))

  const page = readFileSync(new URL('../../../docs/monitoring.md', import.meta.url), 'utf8')
  const names = (text: string, pattern: RegExp) =>
    new Set([...text.matchAll(pattern)].map(([, name]) => name))
  const served = names(await (await ask(panel.url)).text(), /^# TYPE (berth_\w+)/gm)
  expect(names(page, /^\| `(berth_\w+)`/gm)).toEqual(served)
})

test.skipIf(!onPostgres)('a scrape answers while the database hangs', async ({ panel, hurry }) => {
  const { db } = panel.services
  hurry({ scrape: 50 })
  const blocked = await db.transaction(async () => {
    await sql`lock table consoles`.execute(db.query)
    return [await scrape(panel), await scrape(panel), await scrape(panel)]
  })
  expect(blocked.map((samples) => samples.berth_database_up)).toEqual([0, 0, 0])
  expect(blocked[0]).toHaveProperty('process_resident_memory_bytes')
  expect(blocked[0]).not.toHaveProperty('berth_event_streams')
  await expect.poll(async () => (await scrape(panel)).berth_database_up).toBe(1)
})

test.skipIf(!onPostgres)('a worker answers for itself, also without its database', async () => {
  const storage = await makeStorage()
  const worker = await startTestWorker(storage, {
    env: { ...env, BERTH_WORKER_PORT: '0' },
    timing: { scrape: 60_000 },
  })
  onTestFinished(() => worker.stop())
  const statuses = () =>
    Promise.all(
      ['/healthz', '/readyz', '/api/branding'].map(
        async (path) => (await fetch(worker.url + path)).status,
      ),
    )
  expect(await statuses()).toEqual([200, 200, 404])
  const samples = await scrape(worker)
  expect(samples['berth_processes{role="worker"}']).toBe(1)
  expect(samples).toHaveProperty(['berth_database_pool{state="idle"}'])

  await storage.remove()
  expect(await statuses()).toEqual([200, 503, 404])
  expect((await scrape(worker)).berth_database_up).toBe(0)
})
