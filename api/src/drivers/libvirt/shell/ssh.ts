import ssh2, { type Client, type ClientChannel } from 'ssh2'
import { DriverError } from '../../driver.ts'
import type { SshAccess } from '../connection.ts'
import { type HostKey, hostKeyOf } from './keys.ts'
import type { Session, Shell } from './shell.ts'

/** All short sessions share one connection. Each lasting one has its own. */
export function sshShell(access: SshAccess, deadlineMs: number): Shell {
  const command = access.user === 'root' ? 'exec sh' : 'exec sudo -n sh'
  const clients = new Set<Client>()
  let shared: Promise<Client> | null = null

  function connect(onClose?: () => void): Promise<Client> {
    const client = new ssh2.Client()
    clients.add(client)
    client.once('close', () => {
      clients.delete(client)
      onClose?.()
    })
    return signIn(client, access, deadlineMs)
  }

  function sharedClient(): Promise<Client> {
    const forget = (): void => {
      if (shared === connecting) shared = null
    }
    const connecting = shared ?? connect(forget)
    connecting.catch(forget)
    return (shared = connecting)
  }

  /** sshd counts a script that was given up for as long as it hangs, so a full connection is left. */
  async function sharedChannel(): Promise<[Client, ClientChannel]> {
    const connecting = sharedClient()
    const client = await connecting
    try {
      return await shellOn(client)
    } catch (error) {
      if (!isTurnedDown(error)) throw error
      if (shared === connecting) shared = null
      // By then, each script on it has ended or been given up.
      setTimeout(() => client.destroy(), deadlineMs).unref()
      return shellOn(await sharedClient())
    }
  }

  async function ownChannel(): Promise<[Client, ClientChannel]> {
    const client = await connect()
    return shellOn(client).catch((error: unknown) => {
      client.destroy()
      throw error
    })
  }

  async function shellOn(client: Client): Promise<[Client, ClientChannel]> {
    const channel = await execute(client, command).catch((cause: Error) => {
      throw new DriverError('unreachable', `The node gave no shell: ${cause.message}`, { cause })
    })
    return [client, channel]
  }

  return {
    async open({ lasting }): Promise<Session> {
      const [client, channel] = await (lasting ? ownChannel() : sharedChannel())
      if (lasting) channel.once('close', () => client.destroy())
      return {
        input: channel,
        output: channel,
        errors: channel.stderr,
        exitCode: exitCodeOf(channel),
        close: () => (lasting ? client.destroy() : channel.close()),
      }
    },
    close(): void {
      for (const client of clients) client.destroy()
    },
  }
}

/** The key that the host shows. Nothing is sent to it but the greeting. */
export function readHostKey(host: string, port: number, deadlineMs: number): Promise<HostKey> {
  const client = new ssh2.Client()
  return new Promise<HostKey>((resolve, reject) => {
    const fail = (cause?: Error): void => reject(unreachable({ host, port }, cause))
    client.on('error', fail).once('close', fail)
    client.connect({
      host,
      port,
      username: 'berth',
      readyTimeout: deadlineMs,
      hostVerifier(key: Buffer): boolean {
        resolve(hostKeyOf(key))
        return false
      },
    })
  }).finally(() => client.destroy())
}

function signIn(client: Client, access: SshAccess, deadlineMs: number): Promise<Client> {
  const { host, port, user, privateKey, hostKey } = access
  return new Promise<Client>((resolve, reject) => {
    client.once('ready', () => resolve(client.setNoDelay(true)))
    client.once('close', () => reject(unreachable(access)))
    client.on('error', (cause) => {
      const refusal = `The node does not let ${user} in with Berth's key. Add it to that user's authorized_keys.`
      const isRefused = cause.level === 'client-authentication'
      reject(isRefused ? new DriverError('denied', refusal) : unreachable(access, cause))
    })
    client.connect({
      host,
      port,
      username: user,
      privateKey,
      readyTimeout: deadlineMs,
      // A connection that has died in silence is given up, and the next script makes a new one.
      keepaliveInterval: deadlineMs,
      keepaliveCountMax: 2,
      hostVerifier(key: Buffer): boolean {
        const { fingerprint } = hostKeyOf(key)
        if (fingerprint === hostKey) return true
        const message = `The node shows the host key ${fingerprint}, not the pinned one. If it has a new key, compare it and save it in the node's settings.`
        reject(new DriverError('certificate', message))
        return false
      },
    })
  }).catch((error: Error) => {
    client.destroy()
    if (error instanceof DriverError) throw error
    throw new DriverError('denied', `Berth's key cannot be used: ${error.message}`)
  })
}

function execute(client: Client, command: string): Promise<ClientChannel> {
  return new Promise((resolve, reject) => {
    client.exec(command, (error, channel) => (error ? reject(error) : resolve(channel)))
  })
}

/** Only the server's own refusal of a channel has a reason code. */
function isTurnedDown(error: unknown): boolean {
  const cause = error instanceof Error && error.cause
  return cause instanceof Error && 'reason' in cause && typeof cause.reason === 'number'
}

function exitCodeOf(channel: ClientChannel): Promise<number | null> {
  return new Promise((resolve) => {
    channel.once('close', (code: unknown) => resolve(typeof code === 'number' ? code : null))
  })
}

function unreachable({ host, port }: Pick<SshAccess, 'host' | 'port'>, cause?: Error): DriverError {
  const message = cause
    ? `No SSH server answers at ${host} port ${port}: ${cause.message}`
    : `The SSH server at ${host} port ${port} closed the connection.`
  return new DriverError('unreachable', message, { cause })
}
