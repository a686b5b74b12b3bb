import type { Module, RspackPluginInstance } from '@rspack/core'
import { fail } from './assets.ts'
import { graphPlugin, isFile, ownerOf, shortPath } from './graph.ts'

interface HostCode {
  /** What a remote imports instead. */
  singleton: string
  /** Those of the package's files that are the host's; by default all. */
  files?: RegExp
}

/** Zustand is not here: it keeps no state of its own, so its middleware may be bundled. */
const HOST_CODE: Partial<Record<string, HostCode>> = {
  react: { singleton: 'react', files: /^(?!.*compiler-runtime)/ },
  'react-dom': { singleton: 'react-dom' },
  'react-router': { singleton: 'react-router' },
  '@tanstack/react-query': { singleton: '@tanstack/react-query' },
  '@tanstack/query-core': { singleton: '@tanstack/react-query' },
  i18next: { singleton: 'i18next' },
  'react-i18next': { singleton: 'react-i18next' },
  goober: { singleton: 'goober', files: /^(dist|src)\// },
  '@ark-ui/react': { singleton: '@berth/ui/core' },
  '@berth/sdk': { singleton: '@berth/sdk', files: /^(?!.*\bdeclaration\.[jt]s$)/ },
  '@berth/ui': { singleton: '@berth/ui/core', files: /\bcore\// },
}

/** Refuses a second copy of what the host runs, which would not share its state. */
export function refuseHostCode(): RspackPluginInstance {
  return graphPlugin('host-code', (compilation) => {
    const { modules, chunkGraph, moduleGraph } = compilation
    const copies = [...modules].flatMap((module) => {
      const singleton = singletonFor(module)
      return singleton === undefined ? [] : [{ module, singleton }]
    })
    const bundled = copies.filter(({ module }) => chunkGraph.getModuleChunks(module).length > 0)
    const refusals = new Set<string>()
    for (const { module, singleton } of copies) {
      if (!bundled.some((each) => each.singleton === singleton)) continue
      for (const { originModule, resolvedModule, dependency } of moduleGraph.getIncomingConnections(
        module,
      )) {
        // The bundler skips files that only re-export, but the fault is in the one that names it.
        const isWayIn = resolvedModule && singletonFor(resolvedModule) !== undefined
        if (!isWayIn || !isFile(originModule) || singletonFor(originModule) !== undefined) continue
        refusals.add(
          `${shortPath(compilation, originModule)} imports ${dependency.request}, so the host's code would be bundled twice. Import from ${singleton} instead.`,
        )
      }
    }
    for (const refusal of refusals) fail(compilation, refusal)
  })
}

function singletonFor(module: Module): string | undefined {
  if (!isFile(module)) return undefined
  const code = HOST_CODE[ownerOf(module) ?? '']
  if (!code) return undefined
  const packageFolder = module.resourceResolveData?.descriptionFilePath ?? ''
  const file = module.resource.slice(packageFolder.length + 1).replaceAll('\\', '/')
  return (code.files?.test(file) ?? true) ? code.singleton : undefined
}
