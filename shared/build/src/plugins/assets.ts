import { type Compilation, rspack, type RspackPluginInstance } from '@rspack/core'
import { integrityOf } from '../manifest/index.ts'

/** The order in which the preset's plugins add files: each stage sees what the earlier ones added. */
export const STAGES = {
  locales: rspack.Compilation.PROCESS_ASSETS_STAGE_ADDITIONAL,
  licenses: rspack.Compilation.PROCESS_ASSETS_STAGE_ADDITIONAL,
  paths: rspack.Compilation.PROCESS_ASSETS_STAGE_OPTIMIZE,
  compress: rspack.Compilation.PROCESS_ASSETS_STAGE_ANALYSE,
  manifest: rspack.Compilation.PROCESS_ASSETS_STAGE_REPORT,
}

/** A plugin that works on the output. What `work` throws becomes a build error. */
export function assetPlugin(
  name: keyof typeof STAGES,
  work: (compilation: Compilation) => void | Promise<void>,
): RspackPluginInstance {
  return {
    apply(compiler): void {
      compiler.hooks.thisCompilation.tap(name, (compilation) => {
        compilation.hooks.processAssets.tapPromise({ name, stage: STAGES[name] }, async () => {
          try {
            await work(compilation)
          } catch (error) {
            fail(compilation, error instanceof Error ? error.message : String(error))
          }
        })
      })
    },
  }
}

export function fail(compilation: Compilation, message: string): void {
  compilation.errors.push(new rspack.WebpackError(message))
}

export function emit(compilation: Compilation, file: string, content: string | Buffer): void {
  compilation.emitAsset(file, new rspack.sources.RawSource(content))
}

export function integrities(compilation: Compilation): Record<string, string> {
  return Object.fromEntries(
    compilation.getAssets().map(({ name, source }) => [name, integrityOf(source.buffer())]),
  )
}

/** The scripts that an entry or a named `import()` loads. */
export function scriptsOf(compilation: Compilation, chunkName: string): string[] {
  const files = compilation.namedChunkGroups.get(chunkName)?.getFiles() ?? []
  return files.filter((file) => file.endsWith('.js') && !file.includes('.hot-update.'))
}
