import { basename, dirname } from 'node:path'
import { listUsers } from '@berth/contracts'
import { expect, test } from 'vitest'
import { exportedNames } from './exported-names.ts'
import { hostConfig } from './host.ts'
import { DEVELOPMENT_HOST, hostManifestSchema, parseJson } from './manifest/index.ts'
import { installedVersion } from './package-version.ts'
import { SINGLETONS } from './singletons.ts'
import { compile, IN_THE_CHECKOUT, scratchApp } from './testing/apps.ts'

const HOST = {
  'package.json': '{"name": "host", "version": "1.0.0"}',
  'favicon.svg': '<svg/>',
  'locales/en_US/shell.json': '{}',
  'src/main.tsx': Object.keys(SINGLETONS)
    .map((name) => `import '${name}'`)
    .concat('console.log(<p />)')
    .join('\n'),
  // Compressing the real kit would take seconds.
  'node_modules/@berth/ui/package.json': '{"version": "1.3.0", "exports": {"./core": "./core.ts"}}',
  'node_modules/@berth/ui/core.ts': 'export const Button = 1; export type Tone = string',
  'node_modules/@berth/ui/locales/en_US/ui.json': '{}',
}

test("provides all that a remote's build allows, says so, and ships no path of the machine", async () => {
  const folder = scratchApp(HOST, IN_THE_CHECKOUT)
  const read = await compile(folder, hostConfig(folder))
  const { provides } = parseJson(hostManifestSchema, read('host.json'), 'host.json')

  expect(provides?.endpoints).toContain(listUsers.id)
  for (const [name, singleton] of Object.entries(SINGLETONS)) {
    const allowed = singleton.names ?? exportedNames(name, folder)
    expect(provides?.singletons[name]).toEqual({
      version: installedVersion(folder, name),
      names: singleton.commonJs ? expect.arrayContaining([...allowed]) : allowed.toSorted(),
    })
  }

  for (const build of ['.', DEVELOPMENT_HOST]) {
    const { main } = parseJson(hostManifestSchema, read(`${build}/host.json`), 'host.json')
    const code = main.map((file) => read(`${build}/${file}`)).join()
    for (const path of [basename(folder), dirname(dirname(dirname(import.meta.dirname)))]) {
      // Also as part of a variable's name.
      expect(new RegExp(path.replace(/\W+/g, '[\\W_]+')).exec(code)?.[0], build).toBeUndefined()
    }
  }
  expect(read(`${DEVELOPMENT_HOST}/host.json`)).toContain('react/jsx-dev-runtime')
})

test('refuses to provide less than it promises, or to use more', async () => {
  const folder = scratchApp({
    ...HOST,
    'src/main.tsx': "import { useFetcher } from 'react-router'; import 'zustand'; useFetcher()",
    'node_modules/zustand/package.json': '{"name": "zustand", "version": "5.9.0"}',
    'node_modules/zustand/index.js': 'export const create = 1, useStore = 2',
  })
  const building = compile(folder, hostConfig(folder))

  await expect(building).rejects.toThrow('The installed zustand lacks createStore')
  await expect(building).rejects.toThrow('The host must import goober')
  await expect(building).rejects.toThrow('src/main.tsx imports useFetcher from react-router')
})
