import { execFile } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ownFolder } from '../../testing/own-folder.ts'
import { DevServer } from './dev-server.ts'
import { withDevServers } from './with-dev-servers.ts'

/** Like rspack, it reads its configuration once. The browser tests run the real one. */
const RSPACK = `
const { createServer } = await import('node:http')
const { default: declaration } = await import(process.cwd() + '/rspack.config.mjs')
createServer((_, response) => response.end(JSON.stringify({ declaration, pid: process.pid })))
  .listen(Number(process.argv.at(-1)), '127.0.0.1')`

const REMOTE = {
  'node_modules/@rspack/cli/package.json': '{ "type": "module" }',
  'node_modules/@rspack/cli/bin/rspack.js': RSPACK,
  'rspack.config.mjs': "export { default } from './src/remote.mjs'",
  'src/remote.mjs': "import label from './palette.mjs'\nexport default { name: 'dns', label }",
  'src/palette.mjs': "export default 'first'",
}

function folderWith(files: Record<string, string>) {
  const folder = ownFolder()
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true })
    writeFileSync(join(folder, file), text)
  }
  return folder
}

const served = async (origin: string) => (await fetch(origin)).json()

test('a server follows what its declaration imports, outlasts a mistake there, and reports its own death', async () => {
  const folder = folderWith(REMOTE)
  const onDeath = vi.fn<() => void>()
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  const server = new DevServer(folder, onDeath)
  onTestFinished(() => server.stop().finally(() => stderr.mockRestore()))
  expect(await server.start()).toBe('dns')

  writeFileSync(join(folder, 'src/palette.mjs'), 'process.exit(1); export default 0')
  await expect.poll(() => stderr.mock.calls.join()).toContain('Fix the declaration in')
  writeFileSync(join(folder, 'src/palette.mjs'), "export default 'second'")
  await expect.poll(() => served(server.origin)).toMatchObject({ declaration: { label: 'second' } })
  expect(onDeath).not.toHaveBeenCalled()

  process.kill((await served(server.origin)).pid)
  await expect.poll(() => onDeath).toHaveBeenCalledOnce()
})

test('the servers end with a panel that fails', async () => {
  let origin = ''
  const running = withDevServers([folderWith(REMOTE)], async (setting) => {
    origin = setting.replace('dns=', '')
    await served(origin)
    throw new Error('The port is in use.')
  })
  await expect(running).rejects.toThrow('The port is in use.')
  await expect(served(origin)).rejects.toThrow('fetch failed')
})

test('a server ends with a process that crashes', async () => {
  const script = `
    const { DevServer } = await import('${new URL('dev-server.ts', import.meta.url).href}')
    const server = new DevServer(process.argv[1], () => {})
    await server.start()
    console.log(server.origin)
    throw new Error('A crash.')`
  const flags = ['--import=tsx', '--input-type=module', '--eval', script, folderWith(REMOTE)]
  // A server that outlived it would hold its output open.
  const { stdout, stderr } = await promisify(execFile)(process.execPath, flags).catch(
    (error) => error,
  )

  expect(stderr).toContain('A crash.')
  await expect(served(stdout.trim())).rejects.toThrow('fetch failed')
})

test.for<[string, () => string[]]>([
  ['There is no folder', () => [join(folderWith({}), 'missing')]],
  ['has no rspack.config.ts', () => [folderWith({})]],
  ['did not start', () => [folderWith({ ...REMOTE, 'rspack.config.mjs': 'process.exit(1)' })]],
  ['hold "dns"', () => [folderWith(REMOTE), folderWith(REMOTE)]],
])('no panel starts when the answer is “%s”', async ([words, folders]) => {
  const runPanel = vi.fn<() => Promise<void>>()
  await expect(withDevServers(folders(), runPanel)).rejects.toThrow(words)
  expect(runPanel).not.toHaveBeenCalled()
})
