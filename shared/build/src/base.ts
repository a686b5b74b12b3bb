import { join } from 'node:path'
import { type Configuration, rspack, type RspackPluginInstance } from '@rspack/core'
import { ReactRefreshRspackPlugin } from '@rspack/plugin-react-refresh'
import { compress } from './plugins/compress.ts'
import { licenses } from './plugins/licenses.ts'
import { reloadOnTranslations } from './reload-on-translations.ts'

/** What the rspack command passes to a configuration. */
export type ConfigFactory<Config = Configuration> = (environment: {
  RSPACK_SERVE?: boolean
}) => Config

export const FEDERATION = { dts: false, manifest: false, shareStrategy: 'loaded-first' } as const
export const FEDERATION_OPTIMIZATION = { target: 'web', disableSnapshot: true } as const

interface App {
  name: string
  folder: string
  development: boolean
  /** Whether a development server runs it, with hot reload. By default, in development. */
  hot?: boolean
  entry: Configuration['entry']
  publicPath: string
  /** Where code and fonts go inside `dist`, with a trailing slash. */
  assetFolder: string
  plugins: RspackPluginInstance[]
}

export function baseConfig(app: App): Configuration {
  const { development, hot = development, assetFolder } = app
  const script = `${assetFolder}[name]${hot ? '' : '.[contenthash:10]'}.js`
  return {
    name: app.name,
    context: app.folder,
    mode: development ? 'development' : 'production',
    target: ['web', 'es2022'],
    devtool: hot && 'cheap-module-source-map',
    entry: app.entry,
    output: {
      path: join(app.folder, 'dist'),
      clean: !hot,
      uniqueName: `berth_${app.name}`,
      publicPath: app.publicPath,
      filename: script,
      chunkFilename: script,
      assetModuleFilename: `${assetFolder}[name].[contenthash:10][ext]`,
      crossOriginLoading: 'anonymous',
      // Without it, retrying a module that threw fails with a misleading error.
      strictModuleErrorHandling: true,
    },
    // Federation asks for its runtime's CommonJS files, from which nothing unused can be dropped.
    resolve: { extensionAlias: { '.cjs': ['.js', '.cjs'] } },
    module: {
      parser: { javascript: { exportsPresence: 'error' } },
      rules: [
        { test: /\.woff2$/, type: 'asset/resource' },
        { test: /\.css$/, type: 'asset/source' },
        {
          test: /\.tsx?$/,
          loader: 'builtin:swc-loader',
          options: {
            detectSyntax: 'auto',
            jsc: {
              target: 'es2022',
              transform: { react: { runtime: 'automatic', development, refresh: hot } },
            },
          },
        },
      ],
    },
    // Honours @__NO_SIDE_EFFECTS__ across modules, which drops some unused schemas.
    experiments: { pureFunctions: !development },
    optimization: { emitOnErrors: hot },
    plugins: [
      ...app.plugins,
      ...(hot ? [new ReactRefreshRspackPlugin()] : []),
      ...(development ? [] : forRelease()),
    ],
    performance: false,
    stats: { all: false, errors: true, warnings: true },
    infrastructureLogging: { level: 'warn' },
    lazyCompilation: false,
    devServer: {
      host: '127.0.0.1',
      static: false,
      // The page comes from the API, on another port of this machine.
      headers: (request) => {
        const origin = request.headers.origin ?? ''
        const local = /^http:\/\/(127\.0\.0\.1|localhost):\d+$/.test(origin)
        return { 'Access-Control-Allow-Origin': local ? origin : '', Vary: 'Origin' }
      },
      devMiddleware: { publicPath: '/' },
      setupMiddlewares: reloadOnTranslations,
      client: { logging: 'warn' },
    },
  }
}

function forRelease(): RspackPluginInstance[] {
  return [
    new rspack.SubresourceIntegrityPlugin({ hashFuncNames: ['sha384'], htmlPlugin: false }),
    compress(),
    licenses(),
  ]
}
