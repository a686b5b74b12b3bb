import { publicKey } from '../../features/server-settings/testing/keys.ts'
import { codeAt } from '../../testing/authenticator.ts'
import { addCustomerToken, type Client, settled, signIn } from '../../testing/index.ts'
import { mark, type Stage } from './stage.ts'

export async function addAccount({ password }: Stage, root: Client, name: string, fields = {}) {
  const credentials = { email: `${name}@example.com`, password }
  const user = await root.ok('POST', '/api/admin/users', { name: 'Ada', ...credentials, ...fields })
  return { ...user, credentials, client: await signIn(root.origin, credentials) }
}

/** Gives the recovery codes. */
export async function turnOnTwoFactor(client: Client, current_password: string) {
  const path = '/api/client/account/two-factor'
  const { secret } = await client.ok('POST', path, { current_password })
  return (await client.ok('POST', `${path}/confirm`, { code: codeAt(secret) })).recovery_codes
}

/** With a running server, and one of each row that a customer can have. Every name is marked. */
export async function addCustomer(stage: Stage, root: Client, site, name: string) {
  const [accountMark, serverMark] = [mark(name), mark(`${name}s`)]
  const user = await addAccount(stage, root, accountMark)
  const { client } = user
  const install = (serverName: string) =>
    site.install({
      name: serverName,
      hostname: serverName,
      user_id: user.id,
      account_password: stage.serverPassword,
      ssh_keys: publicKey(serverName),
    })

  const server = await install(serverMark)
  const path = `/api/client/servers/${server.uuid}`
  const backup = await client.ok('POST', `${path}/backups`, { name: serverMark })
  await settled(root, server)
  const snapshot = await client.ok('POST', `${path}/snapshots`, { name: serverMark })
  await settled(root, server)
  const [serverKey] = await client.get(`${path}/settings/ssh-keys`)
  const { tasks } = await root.get(`/api/admin/operations/${server.operation.id}`)

  const [key] = await client.ok('POST', '/api/client/account/ssh-keys', {
    public_key: publicKey(accountMark),
  })
  await signIn(root.origin, user.credentials)
  const sessions = await client.get('/api/client/account/sessions')
  return {
    ...user,
    server,
    install,
    accountMarks: [accountMark],
    serverMarks: [serverMark, server.uuid, backup.uuid, snapshot.uuid],
    ids: {
      user: user.id,
      server: server.uuid,
      backup: backup.uuid,
      snapshot: snapshot.uuid,
      fingerprint: serverKey.fingerprint,
      operation: server.operation.id,
      task: tasks[0].id,
      key: key.id,
      session: sessions.find(({ current }) => !current).id,
      token: (await addCustomerToken(user, { name: accountMark })).id,
    },
  }
}
