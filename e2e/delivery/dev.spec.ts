import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { copyEmptyDatabase } from '../support/empty-database.ts'
import { CHECKOUT, expect, signIn, withoutSettings } from '../support/index.ts'
import { copyBuiltCheckout, run, test } from './checkout.ts'

test('npm run dev -- ipam shows each kind of edit inside the built panel', async ({
  page,
  request,
  folder,
  consoleErrors,
}) => {
  await expect(run('npm', ['run', 'dev', '--', 'ipma'], { cwd: CHECKOUT })).rejects.toThrow(
    /There is no part "ipma"\. Choose from: host, .*ipam/,
  )

  copyBuiltCheckout(folder)
  copyEmptyDatabase(join(folder, '.data'))
  function edit(file: string, before: string, after: string) {
    const path = join(folder, 'remotes/ipam', file)
    const text = readFileSync(path, 'utf8')
    expect(text).toContain(before)
    writeFileSync(path, text.replace(before, after))
  }
  // As in a shell that also releases.
  const real = {
    BERTH_DATABASE_URL: `postgres://berth@/berth?host=${folder}/no-database`,
    BERTH_ENVIRONMENT: 'production',
    BERTH_STORE: join(folder, 'no-store'),
  }
  const npm = spawn('npm', ['run', 'dev', '--', 'ipam'], {
    cwd: folder,
    // With colours, as in a terminal: the overlay then has styles of its own.
    env: { ...withoutSettings(), ...real, BERTH_PORT: '0', NO_COLOR: undefined, FORCE_COLOR: '1' },
  })
  const exit = once(npm, 'exit')
  let output = ''
  for (const stream of [npm.stdout, npm.stderr])
    stream.on('data', (text) => (output += String(text)))
  const after = (label: string) => new RegExp(`${label} +(\\S+)\n`).exec(output)?.[1] ?? ''
  let entry = ''

  try {
    await expect
      .poll(() => output, { timeout: 90_000, intervals: [100] })
      .toMatch(/Password: +\S+\n/)
    expect(output).toMatch(/ignores BERTH_DATABASE_URL, BERTH_ENVIRONMENT, .*BERTH_STORE\./)
    await signIn(page, { email: after('E-mail:'), password: after('Password:') }, after('ready at'))
    const asked = page.waitForRequest(/\/remoteEntry\.js$/)
    await page.goto(`${after('ready at')}/admin/ipam/new`)
    entry = (await asked).url()
    const name = page.getByLabel('Name', { exact: true })
    await name.fill('Half typed')

    await test.step('a component keeps its state', async () => {
      edit('src/pools/pool-fields.tsx', '<>', '<><p>First edit</p>')
      await expect(page.getByText('First edit')).toBeVisible()
      await expect(name).toHaveValue('Half typed')
    })

    await test.step('a syntax error shows, and goes once it is fixed', async () => {
      consoleErrors.allow(/Errors while compiling|Syntax Error/)
      const overlay = page
        .frameLocator('iframe')
        .getByText(/pool-fields\.tsx/)
        .first()
      edit('src/pools/pool-fields.tsx', 'First edit</p>', 'First edit</p')
      await expect(overlay).toBeVisible()
      edit('src/pools/pool-fields.tsx', 'First edit</p', 'Second edit</p>')
      await expect(page.getByText('Second edit')).toBeVisible()
      await expect(page.locator('iframe')).toHaveCount(0)
      await expect(name).toHaveValue('Half typed')
    })

    await test.step('a translation reloads the page', async () => {
      edit('locales/en_US/ipam.json', 'Leave blank for untagged', 'Skip for untagged')
      await expect(page.getByText('Skip for untagged')).toBeVisible()
    })

    await test.step('so does the declaration', async () => {
      // Its server restarts.
      consoleErrors.allow(/WebSocket connection|\[rspack-dev-server\] Event|hot-update\.json/)
      edit('src/remote.ts', "label: 'ipam', to:", "label: 'pools', to:")
      await expect(page.locator('nav a', { hasText: 'Address pools' })).toBeVisible({
        timeout: 60_000,
      })
    })
    await page.close()
  } finally {
    npm.kill('SIGINT')
    await exit
  }

  expect(await exit).toEqual([0, null])
  for (const address of [after('ready at'), entry]) {
    await expect(request.get(address)).rejects.toThrow(/ECONNREFUSED|ECONNRESET|hang up/)
  }
})
