import { pino } from 'pino'
import type { TestProject } from 'vitest/node'
import { readConfig } from '../config.ts'
import { openDatabase } from '../database/open.ts'
import { TurnQueue } from '../jobs/turn-queue.ts'
import { type Backend, copyStorage, type Storage } from './storage-copies.ts'

declare module 'vitest' {
  interface ProvidedContext {
    backend: Backend
    template: Storage['env']
  }
}

/** Migrating a database costs ten times as much as copying one, so the tests copy this. */
export default async function makeTemplate(project: TestProject) {
  const backend = project.name === 'embedded' ? 'embedded' : 'postgres'
  project.provide('backend', backend)
  if (backend === 'postgres' && !process.env.BERTH_TEST_DATABASE_URL) return undefined

  const template = await copyStorage(backend, null)
  const log = pino({ level: 'silent' })
  const db = await openDatabase(readConfig(template.env), log)
  await (await TurnQueue.open(db, log)).close()
  await db.close()
  project.provide('template', template.env)
  return () => template.remove()
}
