import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { RspackPluginInstance } from '@rspack/core'
import { assetPlugin, emit } from './assets.ts'

const PACKAGE_FILE = /^(.*\/node_modules\/((?:@[^/]+\/)?[^/.@][^/]*))\/(?!package\.json$)/

/** For packages whose own licence file is not the whole story. */
const FURTHER_NOTICES: Partial<Record<string, (read: (file: string) => string) => string[]>> = {
  '@novnc/novnc': (read) => [
    // The MPL asks that whoever gets the built code is told where its source is.
    `Bundled unchanged. Its source is the npm package @novnc/novnc ${(JSON.parse(read('package.json')) as { version: string }).version}, and https://github.com/novnc/noVNC.`,
    read('docs/LICENSE.MPL-2.0'),
    read('vendor/pako/LICENSE'),
    read('core/crypto/des.js').replace(/(?<=\*\/).*/s, ''),
  ],
}

/** Gathers the licences of the libraries and fonts that went into an app, to ship beside it. */
export function licenses(): RspackPluginInstance {
  return assetPlugin('licenses', (compilation) => {
    const folders = new Map<string, string>()
    for (const file of compilation.fileDependencies) {
      const [, folder, name] = PACKAGE_FILE.exec(file.replaceAll('\\', '/')) ?? []
      if (folder && name) folders.set(name, folder)
    }
    const notices = [...folders].flatMap(([name, folder]) => noticesOf(name, folder))
    emit(compilation, 'licenses.txt', notices.toSorted().join('\n'))
  })
}

export function noticesOf(name: string, folder: string): string[] {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim()
  const texts = [
    ...readdirSync(folder)
      .filter((file) => /^licen[cs]e(\.\w+)?$/i.test(file))
      .map(read),
    ...(FURTHER_NOTICES[name]?.(read) ?? []),
  ]
  return texts.length === 0 ? [] : [`# ${name}\n\n${texts.join('\n\n')}\n`]
}
