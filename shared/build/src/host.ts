import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ModuleFederationPlugin } from '@module-federation/enhanced/rspack'
import { type Configuration, rspack, type RspackPluginInstance } from '@rspack/core'
import { baseConfig, type ConfigFactory, FEDERATION, FEDERATION_OPTIMIZATION } from './base.ts'
import { ENDPOINTS } from './endpoints.ts'
import {
  contentHash,
  DEVELOPMENT_HOST,
  HOST_MANIFEST,
  type HostManifest,
} from './manifest/index.ts'
import { packageOf, packageVersion } from './package-version.ts'
import { assetPlugin, emit, integrities, scriptsOf } from './plugins/assets.ts'
import { checkImports } from './plugins/imports.ts'
import { licenses } from './plugins/licenses.ts'
import { locales } from './plugins/locales.ts'
import { collectProvided, type Provided } from './plugins/provided.ts'
import { type Singleton, singletonsFor } from './singletons.ts'

const FACADES = './node_modules/.facades'
const BASIC_FONT = /-latin-(?!ext).*\.woff2$/

export function hostConfig(folder: string): ConfigFactory<Configuration[]> {
  return ({ RSPACK_SERVE }) => {
    if (RSPACK_SERVE) return [configOf(folder, { development: true, hot: true })]
    const production = configOf(folder, { development: false, hot: false })
    return [production, developmentBuild(folder, production)]
  }
}

/** What a panel serves around a remote's development server: production React cannot hot reload. */
function developmentBuild(folder: string, production: Configuration): Configuration {
  const config = configOf(folder, { development: true, hot: false })
  return {
    ...config,
    name: DEVELOPMENT_HOST,
    // The production build empties `dist` first.
    dependencies: ['host'],
    output: { ...config.output, path: join(folder, 'dist', DEVELOPMENT_HOST) },
    optimization: { ...config.optimization, sideEffects: true },
    // This build is shipped, and development JSX would name each source by its absolute path.
    module: production.module,
    plugins: [
      ...(config.plugins ?? []),
      // Only what the host imports is shared.
      new rspack.EntryPlugin(folder, 'react/jsx-dev-runtime', { name: undefined }),
      licenses(),
      withoutPaths(),
    ],
  }
}

/** Federation imports its runtime by absolute path, and the bundler names a variable after that. */
function withoutPaths(): RspackPluginInstance {
  return assetPlugin('paths', (compilation) => {
    for (const file of scriptsOf(compilation, 'main')) {
      compilation.updateAsset(file, (source) => {
        const code = String(source.source()).replace(/\b_\w*_node_modules_(?=\w+_import_)/g, '_')
        return new rspack.sources.RawSource(code)
      })
    }
  })
}

function configOf(
  folder: string,
  { development, hot }: { development: boolean; hot: boolean },
): Configuration {
  const refreshHook = join(import.meta.dirname, 'refresh-hook.ts')
  const provided: Provided = {}
  const config = baseConfig({
    name: 'host',
    folder,
    development,
    hot,
    entry: './src/main.tsx',
    publicPath: hot ? 'auto' : '/',
    assetFolder: 'assets/',
    plugins: [
      ...(development ? [new rspack.EntryPlugin(folder, refreshHook, { name: undefined })] : []),
      federation(folder, development),
      locales(join(folder, 'locales'), ['shell']),
      locales(join(installed(folder, '@berth/ui'), 'locales'), ['ui']),
      checkImports(folder, development),
      collectProvided(provided),
      manifest(folder, provided),
    ],
  })
  // Ark stays in one file with the overlays that it serves.
  const splitChunks = { cacheGroups: { defaultVendors: false as const } }
  return { ...config, optimization: { ...config.optimization, splitChunks } }
}

function federation(folder: string, development: boolean): RspackPluginInstance {
  const shared = singletonsFor(development).map(([name, singleton]) => {
    const provided = {
      singleton: true,
      strictVersion: true,
      // A lazy share whose chunk fails once can never be retried.
      eager: true,
      requiredVersion: singleton.range,
      version: packageVersion(installed(folder, name)),
      import: providingFile(folder, name, singleton),
    }
    return [name, provided] as const
  })
  return new ModuleFederationPlugin({
    ...FEDERATION,
    name: 'host',
    shared: Object.fromEntries(shared),
    experiments: { provideExternalRuntime: true, optimization: FEDERATION_OPTIMIZATION },
  })
}

/** The folder of the package that a request such as `@berth/ui/core` belongs to. */
function installed(folder: string, request: string): string {
  return realpathSync(join(folder, 'node_modules', packageOf(request)))
}

/** A shared package keeps all its exports, so a facade re-exports only the listed ones. */
function providingFile(folder: string, name: string, { facade, names = [] }: Singleton): string {
  if (!facade) return name
  const source = JSON.stringify(join(installed(folder, name), facade))
  // Relative, since the bundle repeats it.
  const file = `${FACADES}/${name.replace(/\W/g, '-')}.mjs`
  mkdirSync(join(folder, FACADES), { recursive: true })
  writeFileSync(join(folder, file), `export { ${names.join(', ')} } from ${source}\n`)
  return file
}

function manifest(folder: string, singletons: Provided): RspackPluginInstance {
  return assetPlugin('manifest', (compilation) => {
    const files = integrities(compilation)
    const host: HostManifest = {
      hash: contentHash(files),
      main: scriptsOf(compilation, 'main'),
      fonts: Object.keys(files).filter((file) => BASIC_FONT.test(file)),
      chunks: Object.fromEntries(
        [...compilation.namedChunkGroups.keys()].map((name) => [
          name,
          scriptsOf(compilation, name),
        ]),
      ),
      favicon: readFileSync(join(folder, 'favicon.svg'), 'utf8'),
      provides: { singletons, endpoints: [...ENDPOINTS.values()].map(({ id }) => id).toSorted() },
      files,
    }
    emit(compilation, HOST_MANIFEST, JSON.stringify(host, null, 2))
  })
}
