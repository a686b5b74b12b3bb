/** What a remote's code really uses. Only a production build works that out. */

import * as contracts from '@berth/contracts'
import { rspack, type RspackPluginInstance } from '@rspack/core'
import { fail } from './assets.ts'

const ENDPOINT_FILE = /\/contracts\/src\/endpoints\//
const HOST_ONLY_FILE =
  /\/(ui\/src\/core\/|sdk\/src\/(?!declaration\.ts)|node_modules\/(@ark-ui|react-router|react-dom)\/)/

const ENDPOINT_IDS = new Map(
  Object.entries(contracts).flatMap(([name, value]) =>
    typeof value === 'object' && 'method' in value ? [[name, value.id] as const] : [],
  ),
)

/** Adds the id of each endpoint that the remote uses to `ids`, also through a component of the kit. */
export function collectEndpoints(remote: string, ids: Set<string>): RspackPluginInstance {
  return onUse(remote, ENDPOINT_FILE, ({ names }) => {
    for (const name of names) {
      const id = ENDPOINT_IDS.get(name)
      if (id !== undefined) ids.add(id)
    }
  })
}

export function refuseHostCode(remote: string): RspackPluginInstance {
  return onUse(remote, HOST_ONLY_FILE, ({ file, refuse }) =>
    refuse(`${file} would be bundled twice. Import it through the host's singleton.`),
  )
}

interface Use {
  file: string
  names: string[]
  refuse: (message: string) => void
}

function onUse(remote: string, files: RegExp, found: (use: Use) => void): RspackPluginInstance {
  return {
    apply(compiler): void {
      compiler.hooks.thisCompilation.tap('usage', (compilation) => {
        compilation.hooks.afterOptimizeModules.tap('usage', () => {
          // The hook's own argument can be iterated only once, by its first listener.
          for (const module of compilation.modules) {
            if (!(module instanceof rspack.NormalModule)) continue
            const file = module.resource.replaceAll('\\', '/')
            if (!files.test(file)) continue
            const names = compilation.moduleGraph.getUsedExports(module, remote)
            if (!Array.isArray(names) || names.length === 0) continue
            found({ file, names, refuse: (message) => fail(compilation, message) })
          }
        })
      })
    },
  }
}
