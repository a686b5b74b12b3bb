import type { RspackPluginInstance } from '@rspack/core'
import { ENDPOINTS } from '../endpoints.ts'
import { graphPlugin, isFile, ownerOf } from './graph.ts'

/**
 * Adds the id of each endpoint that the remote uses to `ids`, also through a component of the kit.
 * Only a production build works that out.
 */
export function collectEndpoints(remote: string, ids: Set<string>): RspackPluginInstance {
  return graphPlugin('usage', ({ modules, moduleGraph }) => {
    for (const module of modules) {
      if (!isFile(module) || ownerOf(module) !== '@berth/contracts') continue
      const used = moduleGraph.getUsedExports(module, remote)
      const names = used === true ? moduleGraph.getProvidedExports(module) : used
      for (const name of Array.isArray(names) ? names : []) {
        const id = ENDPOINTS.get(name)?.id
        if (id !== undefined) ids.add(id)
      }
    }
  })
}
