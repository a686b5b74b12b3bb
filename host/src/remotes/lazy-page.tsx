import { trackActivity } from '@berth/sdk/host'
import { css, keyframes } from 'goober'
import i18next from 'i18next'
import { type ComponentType, type ReactNode, useEffect, useState } from 'react'
import { type LoaderFunctionArgs, type RouteObject, useLocation } from 'react-router'
import { useFirstContent } from '../first-content.ts'
import { SectionError } from './section-error.ts'

export interface PageModule {
  default: ComponentType
}

interface LazyRoute extends Pick<RouteObject, 'shouldRevalidate' | 'Component'> {
  loader: (visit: LoaderFunctionArgs) => Promise<null>
}

const frame = css`
  display: contents;
  &[data-fades='true'] > * {
    animation: ${keyframes`from { opacity: 0; }`} 150ms;
  }
`

/** Loads in the route's loader: `route.lazy` and `React.lazy` would remember a failure for ever. */
export function lazyPage(
  load: () => Promise<PageModule>,
  loadData?: (visit: LoaderFunctionArgs) => Promise<void>,
): LazyRoute {
  let Page: ComponentType | undefined
  let wasShown = false
  return {
    async loader(visit) {
      const data = loadData?.(visit)
      try {
        Page ??= (await trackActivity(load)).default
        await data
        return null
      } catch (cause) {
        if (cause instanceof SectionError) throw cause
        console.warn(cause)
        throw new SectionError(i18next.t('errors.sectionUnreachable'), { cause })
      }
    },
    shouldRevalidate: ({ currentUrl, nextUrl }) =>
      !Page || currentUrl.pathname !== nextUrl.pathname,
    Component: function LazyPage(): ReactNode {
      useFirstContent()
      // A page that comes back is there from its first frame.
      const { pathname } = useLocation()
      const [fadesAt, setFadesAt] = useState(wasShown ? null : pathname)
      if (fadesAt !== null && fadesAt !== pathname) setFadesAt(null)
      useEffect(() => {
        wasShown = true
      }, [])
      return (
        <div className={frame} data-fades={fadesAt !== null}>
          {Page && <Page />}
        </div>
      )
    },
  }
}
