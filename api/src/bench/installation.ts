/** One seeded installation: its database, its simulated nodes and its built processes. */

import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { sql } from 'kysely'
import { readConfig } from '../config.ts'
import { Database } from '../database/database.ts'
import { openPostgres } from '../database/postgres.ts'
import { createLogger } from '../log.ts'
import { openServices } from '../processes/open-services.ts'
import { type OnStop, startParts } from '../processes/parts.ts'
import type { Services } from '../services.ts'
import { type SimulatedNode, startSimulatedNode } from '../simulator/index.ts'
import { Caller } from '../harness/caller.ts'
import { Service } from '../harness/service.ts'
import { Tally } from '../harness/tally.ts'
import { guestOf } from './seed/guests.ts'
import { NODES, type Size, serversOn } from './seed/population.ts'
import { seed } from './seed/seed.ts'

const log = createLogger('warn')

export interface Grounds {
  /** A superuser's, on a server that is the benchmark's alone. */
  postgresUrl: string
  /** For the key, the nodes' state and the logs. */
  folder: string
}

export interface Installation {
  size: Size
  databaseUrl: string
  /** For a scenario's own queries. */
  db: Database
  /** In the order of their ids. They run in the benchmark's process. */
  nodes: SimulatedNode[]
  /** A `berth serve --no-worker`. */
  api: Service
  /** Where that listens. */
  url: string
  /** Starts a `berth worker`, for the caller to stop. */
  startWorker(): Promise<Service>
  signIn(credentials: { email: string; password: string }): Promise<Caller>
  /** The errors that its processes have logged. */
  troubles: string[]
}

/** Seeds it, unless its database is there from an earlier run. */
export async function openInstallation(
  size: Size,
  grounds: Grounds,
  onStop: OnStop,
): Promise<Installation> {
  const folder = join(grounds.folder, size)
  mkdirSync(folder, { recursive: true })
  const databaseUrl = await ensureDatabase(grounds.postgresUrl, size)
  const env = {
    BERTH_DATABASE_URL: databaseUrl,
    BERTH_DATA_DIR: join(folder, 'data'),
    BERTH_PORT: '0',
    BERTH_RATE_LIMITS: 'off',
  }
  const preparing = await startParts(log, async (onPrepared) => {
    const services = await openServices({ config: readConfig(env), log }, 'api', onPrepared)
    return { nodes: await startNodes(services, size, folder, onStop) }
  })
  await preparing.stop()

  const db = new Database(await openPostgres(databaseUrl, log))
  onStop(() => db.close())
  const tally = new Tally()
  async function start(name: string, command: string[]): Promise<Service> {
    const service = new Service({ name, command, env, folder, tally })
    onStop(() => service.stop('SIGKILL'))
    await service.ready()
    return service
  }
  const api = await start('api', ['serve', '--no-worker'])
  return {
    size,
    databaseUrl,
    db,
    nodes: preparing.nodes,
    api,
    url: api.url ?? '',
    startWorker: () => start('worker', ['worker']),
    signIn: (credentials) => Caller.signIn([api], credentials),
    troubles: tally.findings,
  }
}

async function ensureDatabase(postgresUrl: string, name: string): Promise<string> {
  await new Database(await openPostgres(postgresUrl, log)).closeAfter(async (db) => {
    const { rows } = await sql`select from pg_database where datname = ${name}`.execute(db.query)
    if (rows.length === 0) await sql`create database ${sql.id(name)}`.execute(db.query)
  })
  return new URL(name, postgresUrl).href
}

async function startNodes(
  services: Services,
  size: Size,
  folder: string,
  onStop: OnStop,
): Promise<SimulatedNode[]> {
  const { db, installation } = services
  const nodes: SimulatedNode[] = []
  for (let index = 0; index < NODES[size]; index++) {
    const node = await startSimulatedNode({
      directory: join(folder, 'nodes', String(index + 1)),
      guests: serversOn(index).map((server) => guestOf(server, installation.id)),
      savesOnlyAtClose: true,
    })
    onStop(() => node.close())
    nodes.push(node)
  }
  const known = await db.query.selectFrom('nodes').select('id').executeTakeFirst()
  if (known) await followNodes(db, nodes)
  else await seed(services, nodes)
  return nodes
}

/** In two steps, since a node may now have the port that another had. */
async function followNodes(db: Database, nodes: SimulatedNode[]): Promise<void> {
  const ports = nodes.map(({ port }) => port)
  await db.query.updateTable('nodes').set({ port: sql`id` }).execute()
  await db.query
    .updateTable('nodes')
    .set({ port: sql`(${ports}::int[])[id]` })
    .execute()
}
