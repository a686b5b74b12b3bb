import { trackActivity } from '@berth/sdk/host'
import { css, keyframes } from 'goober'
import i18next from 'i18next'
import type { ComponentType, ReactNode } from 'react'
import type { RouteObject } from 'react-router'
import { useFirstContent } from '../first-content.ts'
import { SectionError } from './section-error.ts'

export interface PageModule {
  default: ComponentType
}

const fading = css`
  display: contents;
  & > * {
    animation: ${keyframes`from { opacity: 0; }`} 150ms;
  }
`

/** Loads in the route's loader: `route.lazy` and `React.lazy` would remember a failure for ever. */
export function lazyPage(
  load: () => Promise<PageModule>,
): Pick<RouteObject, 'shouldRevalidate' | 'Component'> & { loader: () => Promise<null> } {
  let Page: ComponentType | undefined
  return {
    async loader() {
      try {
        Page ??= (await trackActivity(load)).default
        return null
      } catch (cause) {
        if (cause instanceof SectionError) throw cause
        console.warn(cause)
        throw new SectionError(i18next.t('errors.sectionUnreachable'), { cause })
      }
    },
    shouldRevalidate: () => !Page,
    Component: function LazyPage(): ReactNode {
      useFirstContent()
      return <div className={fading}>{Page && <Page />}</div>
    },
  }
}
