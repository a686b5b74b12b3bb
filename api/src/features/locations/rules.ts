import type { createLocation, Location, Parsed } from '@berth/contracts'
import { onViolation } from '../../database/constraints.ts'
import type { Database } from '../../database/database.ts'
import { conflict, found, invalid } from '../../http/refusals.ts'
import { listed } from '../../http/wording.ts'
import { type Author, record } from '../activity/store.ts'
import { locationById } from './store.ts'

type LocationFields = Parsed<typeof createLocation, 'body'>

const refuseTakenCode = onViolation({
  locations_code_taken: () => invalid('short_code', 'Another location has this code.'),
})

export function addLocation(
  db: Database,
  author: Author,
  fields: LocationFields,
): Promise<Location> {
  return db.transaction(async () => {
    const { id } = await db.query
      .insertInto('locations')
      .values(fields)
      .returning('id')
      .executeTakeFirstOrThrow()
      .catch(refuseTakenCode)
    await record(db, author, {
      event: 'location.create',
      summary: `Created the location ${fields.short_code}`,
      changed: ['location'],
    })
    return locationById(db, id)
  })
}

export function changeLocation(
  db: Database,
  author: Author,
  id: number,
  fields: LocationFields,
): Promise<Location> {
  return db.transaction(async () => {
    const update = db.query.updateTable('locations').set(fields).where('id', '=', id)
    await update.execute().catch(refuseTakenCode)
    await record(db, author, {
      event: 'location.update',
      summary: `Changed the location ${fields.short_code}`,
      changed: ['location'],
    })
    return locationById(db, id)
  })
}

export function removeLocation(db: Database, author: Author, id: number): Promise<void> {
  return db.transaction(async () => {
    const row = db.query.selectFrom('locations').select('short_code').where('id', '=', id)
    const { short_code } = found(await row.forUpdate().executeTakeFirst(), 'location')
    const nodes = await db.query
      .selectFrom('nodes')
      .select('name')
      .where('location_id', '=', id)
      .orderBy('name')
      .execute()
    if (nodes.length > 0) {
      throw conflict(
        'in_use',
        `${short_code} still has ${listed(nodes)}. Move or delete those first.`,
      )
    }
    await db.query.deleteFrom('locations').where('id', '=', id).execute()
    await record(db, author, {
      event: 'location.delete',
      summary: `Deleted the location ${short_code}`,
      changed: ['location'],
    })
  })
}
