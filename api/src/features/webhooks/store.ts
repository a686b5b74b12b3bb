import type { Selectable, UpdateObject } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import type { WebhookTable } from '../../database/tables/webhooks.ts'

export type WebhookRow = Selectable<WebhookTable>

export function lockWebhook(db: Database, id: number): Promise<WebhookRow | undefined> {
  return db.query
    .selectFrom('webhooks')
    .selectAll()
    .where('id', '=', id)
    .forNoKeyUpdate()
    .executeTakeFirst()
}

export function saveWebhook(
  db: Database,
  id: number,
  changes: UpdateObject<Tables, 'webhooks'>,
): Promise<WebhookRow> {
  return db.query
    .updateTable('webhooks')
    .set(changes)
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow()
}

/** What logs, mail and API tokens are told of its address, whose rest may hold a secret. */
export function originOf({ url }: { url: string }): string {
  return new URL(url).origin
}

/** Whether the secret from before a rotation still signs. */
export function hasOldSecret({ old_secret_expires_at: expiry }: WebhookRow): boolean {
  return expiry !== null && expiry.getTime() > Date.now()
}
