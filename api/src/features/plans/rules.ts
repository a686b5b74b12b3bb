import type { createPlan, Parsed, Plan } from '@berth/contracts'
import type { Insertable } from 'kysely'
import { onViolation } from '../../database/constraints.ts'
import { type Database, NOW } from '../../database/database.ts'
import type { PlanTable } from '../../database/tables/plans.ts'
import { found, invalid } from '../../http/refusals.ts'
import { type Author, record } from '../activity/store.ts'
import { wholeMib } from '../servers/room.ts'
import { planById } from './store.ts'

type PlanFields = Parsed<typeof createPlan, 'body'>

const refuseTakenName = onViolation({
  plans_name_taken: () => invalid('name', 'Another plan has this name.'),
})

export function addPlan(db: Database, author: Author, fields: PlanFields): Promise<Plan> {
  return db.transaction(async () => {
    const { id } = await db.query
      .insertInto('plans')
      .values(columnsFor(fields))
      .returning('id')
      .executeTakeFirstOrThrow()
      .catch(refuseTakenName)
    const summary = `Created the plan ${fields.name}`
    await record(db, author, { event: 'plan.create', summary, changed: ['plan'] })
    return planById(db, id)
  })
}

export function changePlan(
  db: Database,
  author: Author,
  id: number,
  fields: PlanFields,
): Promise<Plan> {
  return db.transaction(async () => {
    const update = db.query.updateTable('plans').set(columnsFor(fields)).where('id', '=', id)
    await update.where('deleted_at', 'is', null).execute().catch(refuseTakenName)
    const plan = await planById(db, id)
    const summary = `Changed the plan ${plan.name}`
    await record(db, author, { event: 'plan.update', summary, changed: ['plan'] })
    return plan
  })
}

export function removePlan(db: Database, author: Author, id: number): Promise<void> {
  return db.transaction(async () => {
    const removed = await db.query
      .updateTable('plans')
      .set({ deleted_at: NOW })
      .where((is) => is.and({ id, deleted_at: null }))
      .returning('name')
      .executeTakeFirst()
    const summary = `Deleted the plan ${found(removed, 'plan').name}`
    await record(db, author, { event: 'plan.delete', summary, changed: ['plan'] })
  })
}

/** Spelled as a server's limits are, so that the two compare. What is undefined is not written. */
function columnsFor({ limits, ...names }: PlanFields): Insertable<PlanTable> {
  return {
    ...names,
    ...limits,
    memory: wholeMib(limits.memory),
    disk: wholeMib(limits.disk),
    bandwidth: limits.bandwidth === 0 ? null : limits.bandwidth,
    port_speed: limits.port_speed === 0 ? null : limits.port_speed,
  }
}
