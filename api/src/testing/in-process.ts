import { sql } from 'kysely'
import { vi } from 'vitest'
import type { Database } from '../database/database.ts'
import { IS_SHOWN } from '../jobs/operations.ts'
import type { Panel } from '../panel.ts'
import type { Client } from './client.ts'

export const PATIENCE = { timeout: 30_000, interval: 100 }

const databases = new Map<string, Database>()

/** Lets waits look into the panel's database until it stops. */
export function inThisProcess(panel: Panel): Panel {
  databases.set(panel.url, panel.services.db)
  function stop() {
    databases.delete(panel.url)
    return panel.stop()
  }
  return { ...panel, stop }
}

/** Asks the database, for a tenth of what the API costs. It cannot wait on another process's panel. */
export async function operationEnded({ origin }: Client, uuidOrShortId: string) {
  await vi.waitFor(async () => {
    const running = await databases
      .get(origin)
      ?.query.selectFrom('operations')
      .select('kind')
      .where('server_id', '=', (all) =>
        all.selectFrom('servers').select('id').where(sql`uuid::text`, 'like', `${uuidOrShortId}%`),
      )
      .where('finished_at', 'is', null)
      .where(IS_SHOWN)
      .executeTakeFirst()
    if (running) throw new Error(`The server's ${running.kind} has not ended.`)
  }, PATIENCE)
}
