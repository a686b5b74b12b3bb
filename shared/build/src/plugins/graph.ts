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
