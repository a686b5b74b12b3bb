import { type SettingKey, THEMES } from '@berth/contracts'
import { sql } from 'kysely'
import * as v from 'valibot'
import { type Database, json } from '../../database/database.ts'

export const IMAGES = ['logo', 'favicon'] as const
export type Image = (typeof IMAGES)[number]

const IMAGE_KEYS = IMAGES.map((image) => `${image}_svg`)
const digest = sql<string>`left(encode(sha256(convert_to(value::text, 'UTF8')), 'hex'), 16)`

const textOrUnset = v.fallback(v.nullable(v.string()), null)

/** A setting without a row, or with a value that this version cannot use, is unset. */
const storedSettings = v.object({
  app_name: textOrUnset,
  logo_svg: textOrUnset,
  favicon_svg: textOrUnset,
  theme: v.fallback(v.nullable(v.picklist(THEMES)), null),
  community_url: textOrUnset,
  billing_url: textOrUnset,
})
export type StoredSettings = v.InferOutput<typeof storedSettings>

/** Every page asks for these, so an image comes as its digest. */
export async function readSettings(db: Database): Promise<StoredSettings> {
  const value = sql`case when key = any(${IMAGE_KEYS}) then to_jsonb(${digest}) else value end`
  const rows = await db.query
    .selectFrom('settings')
    .select(['key', value.as('value')])
    .execute()
  return v.parse(storedSettings, Object.fromEntries(rows.map((row) => [row.key, row.value])))
}

export function readImage(
  db: Database,
  image: Image,
): Promise<{ svg: string; digest: string } | undefined> {
  return db.query
    .selectFrom('settings')
    .select([sql<string>`value #>> '{}'`.as('svg'), digest.as('digest')])
    .where('key', '=', `${image}_svg`)
    .executeTakeFirst()
}

/** Null unsets it. Gives whether that changed anything. */
export async function saveSetting(
  db: Database,
  key: SettingKey,
  value: string | null,
): Promise<boolean> {
  const write =
    value === null
      ? db.query.deleteFrom('settings').where('key', '=', key).returning('key')
      : db.query
          .insertInto('settings')
          .values({ key, value: json(value) })
          .onConflict((conflict) =>
            conflict
              .column('key')
              .doUpdateSet({ value: sql`excluded.value` })
              .where(sql<boolean>`settings.value <> excluded.value`),
          )
          .returning('key')
  return (await write.execute()).length > 0
}
