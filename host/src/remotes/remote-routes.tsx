import { urlFor } from '@berth/contracts'
import type { PinnedRemote } from '@berth/sdk/boot'
import type { Preload, RouteDeclaration } from '@berth/sdk/declaration'
import { loadPageData } from '@berth/sdk/host'
import {
  type LoaderFunction,
  type LoaderFunctionArgs,
  replace,
  type RouteObject,
} from 'react-router'
import { boot } from '../boot.ts'
import { hasShownContent } from '../first-content.ts'
import { PageLoading } from '../shell/status-pages.tsx'
import { loadRemotePage } from './federation.ts'
import { lazyPage } from './lazy-page.tsx'
import { SectionFailure } from './section-failure.tsx'

/** Every page that this user may open. Building the table runs no remote's code. */
export const remoteRoutes: RouteObject[] = boot.remotes.flatMap((pin) =>
  pin.declaration.routes
    .filter(({ role }) => role === 'user' || boot.user?.root_admin)
    .map((route) => toRoute(pin, route)),
)

function toRoute(
  pin: PinnedRemote,
  declared: RouteDeclaration,
  parent = '',
  inherited: readonly Preload[] = [],
): RouteObject {
  const { path, index, module, redirect, children } = declared
  const pattern = path?.startsWith('/') ? path : [parent, path].filter(Boolean).join('/')
  const preloads = [...inherited, ...(declared.preload ?? [])]
  const route = {
    path,
    errorElement: <SectionFailure pin={pin} route={pattern} />,
    HydrateFallback: PageLoading,
    ...(module !== undefined && lazyPage(() => loadRemotePage(pin, module), dataOf(preloads))),
    ...(redirect !== undefined && { loader: redirectTo(redirect), element: null }),
  }
  if (index) return { ...route, index }
  return { ...route, children: children?.map((child) => toRoute(pin, child, pattern, preloads)) }
}

function dataOf(preloads: readonly Preload[]): (visit: LoaderFunctionArgs) => Promise<void> {
  return async ({ params, request }) => {
    // The first page's data came with the document. A refusal is left for the page to meet.
    if (!hasShownContent() && !boot.hasLateReplies) return
    await loadPageData(preloads, { params, search: new URL(request.url).searchParams })
  }
}

function redirectTo(target: string): LoaderFunction {
  return ({ params, request }) => replace(urlFor(target, params) + new URL(request.url).search)
}
