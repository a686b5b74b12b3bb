import { TOTP } from 'otpauth'
import { expect } from 'vitest'
import { Client, type Storage, signIn, startTestPanel } from '../../testing/index.ts'

/** Starts a panel on a fixture's data, and uses every login and secret that the fixture names. */
export async function expectReadable(storage: Storage, fixture, env = {}) {
  // Without background work, it never calls the addresses that the fixture's node and webhook had.
  const panel = await startTestPanel(storage, { env, role: 'api' })
  try {
    const admin = await signIn(panel.url, fixture.admin)
    for (const [path, reply] of Object.entries<object>(fixture.replies)) {
      expect(await admin.get(path), path).toMatchObject(reply)
    }

    const bearing = (token: string) => new Client(panel.url, { authorization: `Bearer ${token}` })
    expect(await bearing(fixture.admin_token).get('/api/admin/servers')).toHaveLength(3)
    expect(await bearing(fixture.customer_token).get('/api/client/servers')).toHaveLength(1)
    await bearing(fixture.coterm_token).ok('POST', '/api/coterm/check-in')

    const { email, password, totp_secret: secret, recovery_code } = fixture.customer
    // The next code, since the fixture may have been made in this very half minute.
    const nextCode = new TOTP({ secret }).generate({ timestamp: Date.now() + 30_000 })
    for (const code of [nextCode, recovery_code]) {
      const customer = await signIn(panel.url, { email, password })
      await customer.ok('POST', '/auth/two-factor', { code })
      expect(await customer.get('/api/client/account/ssh-keys')).toMatchObject([{ name: 'Laptop' }])
    }

    const { db, installation } = panel.services
    const opened = async (table: 'nodes' | 'webhooks') => {
      const row = db.query.selectFrom(table).select('sealed_secret')
      return installation.vault.open(String((await row.executeTakeFirstOrThrow()).sealed_secret))
    }
    expect(await opened('nodes')).toBe(fixture.node_secret)
    expect(await opened('webhooks')).toBe(fixture.webhook_secret)
  } finally {
    await panel.stop()
  }
}
