import type { Module, RspackPluginInstance } from '@rspack/core'
import { fail } from './assets.ts'
import { graphPlugin, importsOf, isFile, ownerOf, shortPath } from './graph.ts'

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
    const refusals = new Set<string>()
    for (const module of compilation.modules) {
      const singleton = singletonFor(module)
      if (singleton === undefined) continue
      for (const { importer, request } of importsOf(compilation, module)) {
        if (singletonFor(importer) !== undefined) continue
        refusals.add(
          `${shortPath(compilation, importer)} imports ${request}, so the host's code would be bundled twice. Import from ${singleton} instead.`,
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
