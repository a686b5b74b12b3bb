import { once } from 'node:events'
import ssh2 from 'ssh2'
import { expect, onTestFinished, test } from 'vitest'
import { makeKeyPair } from './keys.ts'
import { readHostKey, sshShell } from './ssh.ts'

/** A shell to a server whose sessions never end, and that allows so many to a connection. */
async function shellWith(mostSessions: number) {
  const { privateKey } = makeKeyPair()
  const server = new ssh2.Server({ hostKeys: [privateKey] }, (client) => {
    let sessions = 0
    client.on('error', () => undefined).on('authentication', (attempt) => attempt.accept())
    client.on('session', (accept, reject) => {
      if (++sessions > mostSessions) reject()
      else accept().on('exec', (run) => run().write(String(sessions)))
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const address = { host: '127.0.0.1', port: server.address().port }
  const { fingerprint: hostKey } = await readHostKey(address.host, address.port, 60_000)
  const shell = sshShell({ via: 'ssh', ...address, user: 'root', privateKey, hostKey }, 60_000)
  onTestFinished(() => {
    shell.close()
    server.close()
  })
  return shell
}

test('scripts that hang on a connection do not keep the next ones from the node', async () => {
  const shell = await shellWith(2)
  const places = []
  for (let count = 0; count < 5; count++) {
    const { output } = await shell.open({ lasting: false })
    places.push(String(await once(output, 'data')))
  }
  expect(places).toEqual(['1', '2', '1', '2', '1'])
})

test('a node that allows no session is not asked for ever', async () => {
  const shell = await shellWith(0)
  await expect(shell.open({ lasting: false })).rejects.toMatchObject({ fault: 'unreachable' })
})
