import { join } from 'node:path'
import { containerGlobal } from '@berth/sdk/boot'
import type { RemoteDeclaration, RouteDeclaration } from '@berth/sdk/declaration'
import { ModuleFederationPlugin } from '@module-federation/enhanced/rspack'
import type { RspackPluginInstance } from '@rspack/core'
import { baseConfig, type ConfigFactory, FEDERATION, FEDERATION_OPTIMIZATION } from './base.ts'
import { contentHash, declarationSchema, parseJson, REMOTE_MANIFEST } from './manifest/index.ts'
import { packageVersion } from './package-version.ts'
import { assetPlugin, emit, integrities, scriptsOf } from './plugins/assets.ts'
import { locales } from './plugins/locales.ts'
import { collectEndpoints, refuseHostCode } from './plugins/usage.ts'
import { singletonsFor } from './singletons.ts'

const VERSION_DIGITS = 12

interface Remote {
  folder: string
  development: boolean
  declaration: RemoteDeclaration
  modules: string[]
  /** Those that its declaration names, and by the end of a build those that its code uses. */
  endpoints: Set<string>
  singletons: Record<string, string>
}

export function remoteConfig(folder: string, declared: RemoteDeclaration): ConfigFactory {
  const source = join(folder, 'src', 'remote.ts')
  const declaration = parseJson(declarationSchema, JSON.stringify(declared), source)
  const { name } = declaration

  return ({ RSPACK_SERVE: development = false }) => {
    const ranges = singletonsFor(development).map(([key, { range }]) => [key, range] as const)
    const remote: Remote = {
      folder,
      development,
      declaration,
      modules: [...new Set(modulesOf(declaration.routes))],
      endpoints: new Set(declaration.endpoints),
      singletons: { ...Object.fromEntries(ranges), '@berth/sdk': declaration.sdk },
    }
    return baseConfig({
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
        ...(development ? [] : [collectEndpoints(name, remote.endpoints), refuseHostCode(name)]),
      ],
    })
  }
}

function modulesOf(routes: readonly RouteDeclaration[]): string[] {
  return routes.flatMap(({ module, children = [] }) => [
    ...(module === undefined ? [] : [module]),
    ...modulesOf(children),
  ])
}

function chunkName(module: string): string {
  return `pages/${module}`
}

function federation({
  declaration,
  development,
  modules,
  singletons,
}: Remote): RspackPluginInstance {
  return new ModuleFederationPlugin({
    ...FEDERATION,
    name: declaration.name,
    library: { type: 'window', name: containerGlobal(declaration.name) },
    filename: development ? 'remoteEntry.js' : 'remoteEntry.[contenthash:10].js',
    exposes: Object.fromEntries(
      modules.map((module) => [
        `./${module}`,
        { import: `./src/pages/${module}.tsx`, name: chunkName(module) },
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
  const { folder, declaration, modules, endpoints, singletons } = remote
  return assetPlugin('manifest', (compilation) => {
    const content = {
      declaration: { ...declaration, endpoints: [...endpoints].toSorted() },
      singletons,
      entry: scriptsOf(compilation, declaration.name).find((file) =>
        file.startsWith('remoteEntry'),
      ),
      modules: Object.fromEntries(
        modules.map((module) => [module, scriptsOf(compilation, chunkName(module))]),
      ),
      files: integrities(compilation),
    }
    const hash = contentHash(content)
    const version = `${packageVersion(folder)}-h${hash.slice(0, VERSION_DIGITS)}`
    emit(compilation, REMOTE_MANIFEST, JSON.stringify({ version, hash, ...content }, null, 2))
  })
}
