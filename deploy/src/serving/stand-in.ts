import { reservedBy } from '@berth/build/manifest'
import type { RemoteDeclaration } from '@berth/sdk/declaration'
import { pagesOf, shapeOf } from '../pages.ts'

/**
 * What a browser is told of a refused remote: enough to keep its sidebar entries and to say on its
 * pages that they are unavailable, but no path that is another's or Berth's, and nothing that calls the API.
 */
export function standInFor(
  refused: RemoteDeclaration,
  others: readonly RemoteDeclaration[],
): RemoteDeclaration {
  const taken = new Set(others.flatMap(pagesOf).map(({ path }) => shapeOf(path)))
  const isFree = (path: string): boolean =>
    !taken.has(shapeOf(path)) && reservedBy({ name: refused.name, routes: [{ path }] }).length === 0
  const pages = new Map(pagesOf(refused).map((page) => [shapeOf(page.path), page]))
  return {
    name: refused.name,
    sdk: refused.sdk,
    routes: [...pages.values()]
      .filter(({ path }) => isFree(path))
      .map(({ path, role }) => ({ path, role, module: 'refused' })),
    navigation: refused.navigation.filter(({ to }) => isFree(to)),
    crumbs: refused.crumbs.filter(({ path }) => isFree(path)),
    endpoints: [],
  }
}
