import type { Config } from '../config.ts'
import { seedDemo } from '../features/demo/demo.ts'
import { hashPassword, randomPassword } from '../features/sessions/passwords.ts'
import { insertUser } from '../features/users/store.ts'
import type { Services } from '../services.ts'
import type { SimulatedNode } from '../simulator/index.ts'

export interface FirstAdmin {
  email: string
  /** Null when the operator chose the password. */
  generatedPassword: string | null
}

/** Gives a database without users its first admin and, for a demo, something to manage. */
export function setUpEmptyDatabase(
  services: Services,
  { email, password: chosen }: Config['firstAdmin'],
  demoNode: SimulatedNode | null,
): Promise<FirstAdmin | null> {
  const { db } = services
  return db.transaction(async () => {
    await db.lock('installation')
    if (await db.query.selectFrom('users').select('id').limit(1).executeTakeFirst()) return null

    const password = chosen ?? randomPassword()
    const passwordHash = await hashPassword(password)
    await insertUser(db, { name: 'Administrator', email, root_admin: true, passwordHash })
    if (demoNode) await seedDemo(services, demoNode)
    return { email, generatedPassword: chosen === null ? password : null }
  })
}
