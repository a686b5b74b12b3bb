import { join } from 'node:path'
import { containerGlobal } from '@berth/sdk/boot'
import type { RemoteDeclaration } from '@berth/sdk/declaration'
import { ModuleFederationPlugin } from '@module-federation/enhanced/rspack'
import type { RspackPluginInstance } from '@rspack/core'
import { baseConfig, type ConfigFactory, FEDERATION, FEDERATION_OPTIMIZATION } from './base.ts'
import { chunksOf, splitting } from './chunks.ts'
import {
  contentHash,
  declarationSchema,
  parseJson,
  REMOTE_MANIFEST,
  reservedBy,
} from './manifest/index.ts'
import { packageVersion } from './package-version.ts'
import { assetPlugin, emit, integrities, scriptsOf } from './plugins/assets.ts'
import { refuseHostCode } from './plugins/host-code.ts'
import { checkImports, type Imports } from './plugins/imports.ts'
import { locales } from './plugins/locales.ts'
import { collectEndpoints } from './plugins/usage.ts'
import { rangesOf } from './ranges.ts'

const VERSION_DIGITS = 12

interface Remote {
  folder: string
  development: boolean
  declaration: RemoteDeclaration
  /** By page or layout. */
  chunks: ReadonlyMap<string, string>
  /** Those that its declaration names, and by the end of a build those that its code uses. */
  endpoints: Set<string>
  singletons: Record<string, string>
  /** Filled by the end of a production build. */
  imports: Imports
}

export function remoteConfig(folder: string, declared: RemoteDeclaration): ConfigFactory {
  const source = join(folder, 'src', 'remote.ts')
  const declaration = parseJson(declarationSchema, JSON.stringify(declared), source)
  const { name } = declaration
  const reserved = reservedBy(declaration)
  if (reserved.length > 0) throw new Error(`${source}: ${reserved.join(' ')}`)

  return ({ RSPACK_SERVE: development = false }) => {
    const remote: Remote = {
      folder,
      development,
      declaration,
      chunks: chunksOf(declaration.routes),
      endpoints: new Set(declaration.endpoints),
      singletons: rangesOf(folder, declaration.sdk, development),
      imports: {},
    }
    const config = baseConfig({
      name,
      folder,
      development,
      entry: {},
      publicPath: 'auto',
      assetFolder: '',
      plugins: [
        federation(remote),
        locales(join(folder, 'locales'), [name, `${name}.nav`]),
        manifest(remote),
        checkImports(folder, development, remote.imports),
        ...(development ? [] : [collectEndpoints(name, remote.endpoints), refuseHostCode()]),
      ],
    })
    // An open page reloads when it finds that its restarted server's build has another hash.
    if (development) config.output = { ...config.output, hashSalt: contentHash(declaration) }
    else
      config.optimization = { ...config.optimization, splitChunks: splitting(name, remote.chunks) }
    return config
  }
}

function federation({
  declaration,
  development,
  chunks,
  singletons,
}: Remote): RspackPluginInstance {
  return new ModuleFederationPlugin({
    ...FEDERATION,
    name: declaration.name,
    library: { type: 'window', name: containerGlobal(declaration.name) },
    filename: development ? 'remoteEntry.js' : 'remoteEntry.[contenthash:10].js',
    exposes: Object.fromEntries(
      [...chunks].map(([module, name]) => [
        `./${module}`,
        { import: `./src/pages/${module}.tsx`, name },
      ]),
    ),
    shared: Object.fromEntries(
      Object.entries(singletons).map(([name, requiredVersion]) => [
        name,
        { singleton: true, strictVersion: true, requiredVersion, import: false },
      ]),
    ),
    experiments: { externalRuntime: true, optimization: FEDERATION_OPTIMIZATION },
  })
}

function manifest(remote: Remote): RspackPluginInstance {
  const { folder, declaration, development, chunks, endpoints, singletons, imports } = remote
  return assetPlugin('manifest', (compilation) => {
    const content = {
      declaration: { ...declaration, endpoints: [...endpoints].toSorted() },
      singletons,
      ...(development ? {} : { imports }),
      entry: scriptsOf(compilation, declaration.name).find((file) =>
        file.startsWith('remoteEntry'),
      ),
      modules: Object.fromEntries(
        [...chunks].map(([module, name]) => [module, scriptsOf(compilation, name)]),
      ),
      files: integrities(compilation),
    }
    const hash = contentHash(content)
    const version = `${packageVersion(folder)}-h${hash.slice(0, VERSION_DIGITS)}`
    emit(compilation, REMOTE_MANIFEST, JSON.stringify({ version, hash, ...content }, null, 2))
  })
}
