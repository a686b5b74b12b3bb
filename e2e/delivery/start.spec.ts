import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { copyEmptyDatabase } from '../support/empty-database.ts'
import { Api, CHECKOUT, expect, withoutSettings } from '../support/index.ts'
import { test } from './checkout.ts'

test('npm start prints an address and a sign-in that work, and a signal to npm stops the panel', async ({
  folder,
  request,
}) => {
  copyEmptyDatabase(folder)
  const npm = spawn('npm', ['start'], {
    cwd: CHECKOUT,
    env: { ...withoutSettings(), BERTH_DATA_DIR: folder, BERTH_PORT: '0' },
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const exit = once(npm, 'exit')
  let stdout = ''
  npm.stdout.on('data', (chunk) => (stdout += String(chunk)))
  const after = (label: string) => new RegExp(`${label} +(\\S+)\n`).exec(stdout)?.[1] ?? ''

  try {
    await expect.poll(() => after('Password:'), { timeout: 90_000 }).not.toBe('')
    await new Api(request, after('ready at')).signIn({
      email: after('E-mail:'),
      password: after('Password:'),
    })
  } finally {
    npm.kill('SIGTERM')
  }

  expect(await exit).toEqual([0, null])
  await expect(request.get(after('ready at'))).rejects.toThrow(/ECONNREFUSED|ECONNRESET|hang up/)
})
