import type { RspackDevServer } from '@rspack/dev-server'
import { contentHash, integrityOf } from './manifest/index.ts'

/** Translations are not modules, so hot reload misses them: the page loads again instead. */
export function reloadOnTranslations<Middlewares>(
  middlewares: Middlewares,
  server: RspackDevServer,
): Middlewares {
  let last: string | undefined
  const [compiler] = 'compilers' in server.compiler ? server.compiler.compilers : [server.compiler]
  compiler?.hooks.done.tap('translations', ({ compilation }) => {
    if (compilation.errors.length > 0) return
    const files = compilation.getAssets().filter(({ name }) => name.startsWith('locales/'))
    const hash = contentHash(
      Object.fromEntries(files.map(({ name, source }) => [name, integrityOf(source.buffer())])),
    )
    if (hash !== (last ?? hash))
      server.sendMessage(server.webSocketServer?.clients ?? [], 'static-changed')
    last = hash
  })
  return middlewares
}
