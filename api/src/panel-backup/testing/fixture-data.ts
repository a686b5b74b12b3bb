/** What a fixture's panel is given through its API. */

import { GIB } from '@berth/contracts'
import { TOTP } from 'otpauth'
import { expect } from 'vitest'
import { addCoterm } from '../../features/coterms/testing/coterm.ts'
import { publicKey } from '../../features/server-settings/testing/keys.ts'
import { startReceiver } from '../../features/webhooks/testing/receiver.ts'
import { addCustomerToken, addToken, addUser, Client, settled } from '../../testing/index.ts'

const TEXT = 'Büro "Nord", 東京 \\ 🚢'

export async function addIntegrations(admin: Client) {
  await admin.ok('POST', '/api/admin/settings/bulk', { settings: { app_name: 'Example Cloud' } })
  await admin.ok('POST', '/api/admin/node-setup/key', { fqdn: 'kvm.example.com', port: 22 })
  const receiver = await startReceiver()
  const hook = { url: `${receiver.origin}/hook`, description: TEXT }
  const { id } = await admin.ok('POST', '/api/admin/webhooks', hook)
  const { secret } = await admin.ok('POST', `/api/admin/webhooks/${id}/rotate-secret`, {})

  const token = await addToken(admin)
  const limits = { cpu: 2, memory: GIB, disk: 20 * GIB, bandwidth: 4096 * GIB }
  const created = await token.client.fetch('/api/admin/plans', {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'idempotency-key': 'the-first-plan' },
    body: JSON.stringify({ name: 'Small', description: TEXT, limits }),
  })
  expect(created.status).toBe(200)
  const coterm = await addCoterm(admin)
  return {
    admin_token: token.plain_text_token,
    coterm_token: coterm.bearer,
    webhook_secret: secret,
  }
}

/** One server in use, which it gives, one that is suspended, and one whose install is under way. */
export async function addServers(admin: Client, site) {
  const { owner, simulated, nodePath, poolPath } = site
  const subnet = { address: '2001:db8:1::', cidr: 64, gateway: 'fe80::1' }
  await admin.ok('POST', `${poolPath}/addresses`, subnet)
  const web = await site.install({ description: TEXT, limits: { ipv6_count: 1 } })
  const path = `/api/client/servers/${web.id}`
  for (const things of ['backups', 'snapshots']) {
    await owner.client.ok('POST', `${path}/${things}`, { name: 'Monday' })
    await settled(admin, web)
  }
  const schedule = { frequency: 'daily', time: '03:00', time_zone: 'Europe/Berlin', keep: 1 }
  await owner.client.ok('PUT', `${path}/backups/schedule`, schedule)
  const rules = [{ direction: 'in', action: 'accept', protocol: 'tcp', ports: '80', comment: TEXT }]
  const firewall = { version: 0, inbound_policy: 'drop', outbound_policy: 'accept', rules }
  await owner.client.ok('PUT', `${path}/firewall`, firewall)
  await owner.client.get(`${path}/history`)
  await owner.client.ok('POST', `${path}/create-console-session`, { type: 'xtermjs' })

  const unpaid = await site.install({ name: 'unpaid' })
  await admin.ok('POST', `/api/admin/servers/${unpaid.uuid}/settings/suspend`)
  const clone = simulated.faults.holdNextTask('qmclone')
  await site.create({ name: 'installing' })
  await clone.started

  simulated.faults.holdNextTask('download')
  const link = 'https://mirror.example.com/rescue.iso'
  const iso = { name: 'Rescue', file_name: 'rescue.iso', should_download: true, link }
  await admin.ok('POST', `${nodePath}/isos`, iso)
  await admin.ok('PUT', `${nodePath}/maintenance`, { moves_servers: false })
  return web
}

export async function addAccounts(admin: Client, { owner }, web, mailbox) {
  const account = '/api/client/account'
  await owner.client.ok('POST', `${account}/ssh-keys`, {
    name: 'Laptop',
    public_key: publicKey('laptop'),
  })
  const token = await addCustomerToken(owner, { servers: [web.id] })
  const billing = await addToken(admin, { name: 'Billing' })
  await billing.client.ok('POST', `/api/application/users/${owner.id}/generate-sso-token`, {})

  const proof = { current_password: owner.credentials.password }
  const { secret } = await owner.client.ok('POST', `${account}/two-factor`, proof)
  const code = new TOTP({ secret }).generate()
  const { recovery_codes } = await owner.client.ok('POST', `${account}/two-factor/confirm`, {
    code,
  })
  await new Client(admin.origin).trySignIn(owner.credentials)
  await new Client(admin.origin).trySignIn({ ...owner.credentials, password: 'mistyped' })

  // Its mail waits in the outbox, since the server asks to try later.
  const invited = await addUser(admin, { name: TEXT })
  mailbox.refusals.set(invited.email, 451)
  await admin.ok('POST', `/api/admin/users/${invited.id}/password-link/mail`)
  return {
    customer: { ...owner.credentials, totp_secret: secret, recovery_code: recovery_codes[0] },
    customer_token: token.plain_text_token,
  }
}
