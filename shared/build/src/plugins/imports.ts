import {
  type Compilation,
  type Module,
  type NormalModule,
  rspack,
  type RspackPluginInstance,
} from '@rspack/core'
import { exportedNames } from '../exported-names.ts'
import { type Singleton, singletonsFor } from '../singletons.ts'
import { graphPlugin, isFile, ownerOf, shortPath } from './graph.ts'

/** The names that a bundle takes from each singleton. */
export type Imports = Record<string, string[]>

interface Import {
  importer: NormalModule
  request: string
  /** Such as `esm import specifier` or `import()`. */
  kind: string
  /** The name taken, then the properties read from it. Empty when it takes the module whole. */
  ids: readonly string[]
}

const SHARED_MODULE = /^consume shared module \(default\) (.+?)@/
/** These only make a module run; the names that they bring have imports of their own. */
const STATEMENTS = ['esm import', 'esm export import']

/**
 * Refuses a name that the host does not provide, which the bundler would leave undefined, and
 * fills `imports`. Development keeps unused code, which may never ship, so there it only warns.
 */
export function checkImports(
  folder: string,
  development: boolean,
  imports: Imports = {},
): RspackPluginInstance {
  const singletons = new Map(singletonsFor(development))
  return graphPlugin('imports', (compilation) => {
    const uses = new Map<string, Import[]>()
    for (const module of compilation.modules) {
      const [, name] = SHARED_MODULE.exec(module.identifier()) ?? []
      if (name === undefined) continue
      const taken = importsOf(compilation, module).filter(({ kind }) => !STATEMENTS.includes(kind))
      uses.set(name, [...(uses.get(name) ?? []), ...taken])
    }
    for (const [name, singleton] of singletons) {
      const taken = uses.get(name) ?? []
      if (taken.length === 0) continue
      const provided = singleton.names ?? exportedNames(name, folder)
      const problems = taken.flatMap(
        (use) => problemOf(compilation, use, singleton, provided) ?? [],
      )
      for (const problem of new Set(problems)) {
        compilation[development ? 'warnings' : 'errors'].push(new rspack.WebpackError(problem))
      }
      imports[name] = provided
        .filter((each) => taken.some((use) => nameOf(use, singleton) === each))
        .toSorted()
    }
  })
}

/** The imports of a module that are left in the bundle. */
function importsOf({ chunkGraph, moduleGraph }: Compilation, module: Module): Import[] {
  return moduleGraph.getIncomingConnections(module).flatMap((connection) => {
    const { originModule: importer, dependency } = connection
    if (!isFile(importer) || chunkGraph.getModuleChunks(importer).length === 0) return []
    if (connection.getActiveState(undefined) === false) return []
    const { request = '', type: kind, ids = [] } = dependency
    return [{ importer, request, kind, ids }]
  })
}

/** Undefined when the module is taken whole, so that any of its names may be read later. */
function nameOf({ ids }: Import, { commonJs }: Singleton): string | undefined {
  return commonJs && ids[0] === 'default' ? ids[1] : ids[0]
}

function problemOf(
  compilation: Compilation,
  use: Import,
  singleton: Singleton,
  provided: readonly string[],
): string | undefined {
  const file = shortPath(compilation, use.importer)
  const name = nameOf(use, singleton)
  const isWholeLibrary = singleton.names !== undefined && singleton.facade === undefined
  if (name === undefined) {
    if (isWholeLibrary) return undefined
    return `${file} takes ${use.request} whole (by import(), require, export * or import * as), so the build cannot tell whether the host provides the names that it uses. Import them by name: import { … } from '${use.request}'.`
  }
  // Libraries probe for names of other versions, and the host has all of this one.
  if (provided.includes(name) || (isWholeLibrary && isThirdParty(use))) return undefined
  const fix = singleton.names
    ? `Use one of ${provided.join(', ')}; or have it added to singletons.ts in @berth/build.`
    : 'Check its spelling and its package; a type needs `import type`.'
  return `${file} imports ${name} from ${use.request}, which the host does not provide. ${fix}`
}

function isThirdParty({ importer }: Import): boolean {
  return (
    /[\\/]node_modules[\\/]/.test(importer.resource) && !ownerOf(importer)?.startsWith('@berth/')
  )
}
