import { execFile, execFileSync, spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import {
  chownSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { freePort } from './processes.ts'

export interface OwnPostgres {
  /** A superuser's. */
  url: string
  /** The same through a Unix socket, which costs less processor time than TCP. */
  socketUrl: string
  start(): Promise<void>
  /** `immediate` is a crash: the next start has to replay the log. */
  stop(mode: 'fast' | 'immediate'): Promise<void>
  remove(): void
}

/**
 * Starts a cluster on loopback, which ends with this process at the latest. It is thrown away,
 * unless `keepIn` names a folder for it.
 */
export async function startOwnPostgres(
  programs: string,
  { keepIn }: { keepIn?: string } = {},
): Promise<OwnPostgres> {
  const folder = keepIn ?? mkdtempSync(join(tmpdir(), 'berth-postgres-'))
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const data = join(folder, 'data')
  // PostgreSQL refuses to run as root.
  const owner = process.getuid?.() === 0 ? { uid: postgresId('-u'), gid: postgresId('-g') } : null
  if (owner) chownSync(folder, owner.uid, owner.gid)
  const options = { ...owner, cwd: folder }
  async function run(program: string, ...args: string[]): Promise<void> {
    await promisify(execFile)(join(programs, program), ['-D', data, ...args], options)
  }

  const passwordFile = join(folder, 'password')
  if (!existsSync(data)) {
    writeFileSync(passwordFile, randomUUID(), { mode: 0o644 })
    const access = ['-U', 'postgres', '--pwfile=password', '--auth=scram-sha-256']
    await run('initdb', ...access, '--encoding=UTF8', '--no-locale', '--no-sync')
  }
  const password = readFileSync(passwordFile, 'utf8')

  const port = await freePort()
  const settings = `-h 127.0.0.1 -p ${port} -k '${folder}' -c fsync=off -c max_connections=300`
  const start = (): Promise<void> => run('pg_ctl', 'start', '--wait', '--log=log', '-o', settings)
  function remove(): void {
    process.off('exit', remove)
    const mode = keepIn ? 'fast' : 'immediate'
    // It fails if the server is down already.
    spawnSync(join(programs, 'pg_ctl'), ['-D', data, 'stop', `--mode=${mode}`], options)
    if (!keepIn) rmSync(folder, { recursive: true })
  }
  process.once('exit', remove)
  await start()
  const url = `postgres://postgres:${password}@127.0.0.1:${port}/postgres`
  return {
    url,
    socketUrl: `${url}?host=${encodeURIComponent(folder)}`,
    start,
    stop: (mode) => run('pg_ctl', 'stop', `--mode=${mode}`),
    remove,
  }
}

function postgresId(flag: '-u' | '-g'): number {
  return Number(execFileSync('id', [flag, 'postgres'], { encoding: 'utf8' }))
}
