import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { root } from './lib/parts.ts'

/** Lints one file with the project's rules, in an empty folder. */
function refusesImport(file: string, statement: string) {
  const folder = mkdtempSync(join(tmpdir(), 'berth-lint-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  cpSync(join(root, '.oxlintrc.json'), join(folder, '.oxlintrc.json'))
  mkdirSync(dirname(join(folder, file)), { recursive: true })
  writeFileSync(join(folder, file), `${statement}\n`)
  const oxlint = join(root, 'node_modules/oxlint/bin/oxlint')
  const { stdout } = spawnSync(process.execPath, [oxlint, '--format=json'], {
    cwd: folder,
    encoding: 'utf8',
  })
  const report = JSON.parse(stdout)
  expect(report.number_of_files).toBe(1)
  return JSON.stringify(report.diagnostics).includes('no-restricted-imports')
}

test.each([
  ['remotes/ipam/src/a.ts', "import { a } from '../../servers/src/a.ts'"],
  ['remotes/ipam/src/a.ts', "import { a } from '../../../host/src/boot.ts'"],
  ['remotes/ipam/src/a.ts', "import { a } from '@berth/remote-servers'"],
  ['remotes/ipam/src/a.ts', "import { Menu } from '@ark-ui/react/menu'"],
  ['host/src/a.ts', "import a from '../../remotes/ipam/src/remote.ts'"],
  ['host/src/a.ts', "import { RouterProvider } from 'react-router/dom'"],
  ['shared/ui/src/a.ts', "import { Menu } from '@ark-ui/react'"],
  ['shared/sdk/src/a.ts', "import { Releases } from '@berth/deploy'"],
  ['deploy/src/a.ts', "import { a } from '../../api/src/cli.ts'"],
])('%s may not %s', (file, statement) => {
  expect(refusesImport(file, statement)).toBe(true)
})

test.each([
  ['remotes/ipam/src/pages/a.ts', "import { a } from '../pools/a.ts'"],
  ['remotes/ipam/src/a.ts', "import { Link, type LinkProps } from 'react-router'"],
  ['shared/ui/src/core/a.ts', "import { Menu } from '@ark-ui/react/menu'"],
  ['api/src/a.ts', "import { Releases } from '@berth/deploy'"],
])('%s may %s', (file, statement) => {
  expect(refusesImport(file, statement)).toBe(false)
})
