import { relative } from 'node:path'
import {
  type Compilation,
  type Module,
  type NormalModule,
  rspack,
  type RspackPluginInstance,
} from '@rspack/core'
import { packageOf } from '../package-version.ts'

/** A plugin that reads the module graph once unused code is known, before modules are merged. */
export function graphPlugin(
  name: string,
  read: (compilation: Compilation) => void,
): RspackPluginInstance {
  return {
    apply(compiler): void {
      compiler.hooks.thisCompilation.tap(name, (compilation) => {
        // The hook's own argument can be iterated only once, by its first listener.
        compilation.hooks.afterOptimizeModules.tap(name, () => read(compilation))
      })
    },
  }
}

export function isFile(module: Module | null): module is NormalModule {
  return module instanceof rspack.NormalModule
}

export interface Import {
  importer: NormalModule
  request: string
  /** Such as `esm import specifier` or `import()`. */
  kind: string
  /** The name taken, then the properties read from it. Empty when it takes the module whole. */
  ids: readonly string[]
}

/** The imports of a module that are left in the bundle. */
export function importsOf({ chunkGraph, moduleGraph }: Compilation, module: Module): Import[] {
  return moduleGraph.getIncomingConnections(module).flatMap((connection) => {
    const { originModule: importer, dependency } = connection
    if (!isFile(importer) || chunkGraph.getModuleChunks(importer).length === 0) return []
    if (connection.getActiveState(undefined) === false) return []
    const { request = '', type: kind, ids = [] } = dependency
    return [{ importer, request, kind, ids }]
  })
}

/** The package that a file is in, whether that is installed or linked. */
export function ownerOf(module: NormalModule): string | undefined {
  const parts = module.resource.replaceAll('\\', '/').split('/node_modules/')
  if (parts.length > 1) return packageOf(parts.at(-1) ?? '')
  const description = module.resourceResolveData?.descriptionFileData as
    | { name?: string }
    | undefined
  return description?.name
}

/** A file as an error names it. */
export function shortPath({ compiler }: Compilation, module: NormalModule): string {
  return relative(compiler.context, module.resource).replaceAll('\\', '/')
}
