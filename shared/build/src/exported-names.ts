import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { rspack } from '@rspack/core'
import { initSync, parse } from 'es-module-lexer'

/** What an installed module exports at run time. It is read, not run: it needs a browser. */
export function exportedNames(request: string, folder: string): string[] {
  const filename = createRequire(join(folder, 'package.json')).resolve(request)
  const { code } = rspack.experiments.swc.transformSync(readFileSync(filename, 'utf8'), {
    filename,
    jsc: { target: 'es2022', parser: { syntax: 'typescript' } },
  })
  initSync()
  const [, exports] = parse(code)
  return exports.map(({ n: name }) => name)
}
