import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as v from 'valibot'
import { parseJson } from './manifest/index.ts'

export function packageVersion(folder: string): string {
  const path = join(folder, 'package.json')
  return parseJson(v.object({ version: v.string() }), readFileSync(path, 'utf8'), path).version
}

/** The package that a request such as `@berth/ui/core` belongs to. */
export function packageOf(request: string): string {
  return request.split('/', request.startsWith('@') ? 2 : 1).join('/')
}

/** The version that code in `folder` gets of a request's package, if it is installed. */
export function installedVersion(folder: string, request: string): string | undefined {
  const candidate = join(folder, 'node_modules', packageOf(request))
  if (existsSync(candidate)) return packageVersion(candidate)
  return dirname(folder) === folder ? undefined : installedVersion(dirname(folder), request)
}
