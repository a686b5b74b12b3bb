import type { RspackPluginInstance } from '@rspack/core'
import type { Provides } from '../manifest/index.ts'
import { SINGLETONS } from '../singletons.ts'
import { fail } from './assets.ts'
import { graphPlugin } from './graph.ts'

export type Provided = Provides['singletons']

const PROVIDED_MODULE = /^provide shared module \(default\) (.+?)@(\d\S*) = /

/** Fills `provided` with what the host's build really shares, and holds it to the list's names. */
export function collectProvided(provided: Provided): RspackPluginInstance {
  return graphPlugin('provided', (compilation) => {
    const { modules, moduleGraph } = compilation
    for (const module of modules) {
      const [, name, version] = PROVIDED_MODULE.exec(module.identifier()) ?? []
      if (name === undefined || version === undefined) continue
      const source = moduleGraph.getOutgoingConnections(module)[0]?.module
      const names = source && moduleGraph.getProvidedExports(source)
      provided[name] = Array.isArray(names) ? { version, names: names.toSorted() } : { version }
    }
    for (const [name, { names: promised = [] }] of Object.entries(SINGLETONS)) {
      const lost = promised.filter((each) => provided[name]?.names?.includes(each) === false)
      if (provided[name] === undefined)
        fail(compilation, `The host must import ${name}, or it is not shared with remotes.`)
      if (lost.length > 0) {
        fail(
          compilation,
          `The installed ${name} lacks ${lost.join(', ')}, which remotes may use. Keep a version that has them.`,
        )
      }
    }
  })
}
