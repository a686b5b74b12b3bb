import { css } from 'goober'
import { type ReactNode, useLayoutEffect, useRef } from 'react'
import { NavLink, useLocation } from 'react-router'

const bar = css`
  position: relative;
  display: flex;
  gap: 22px;
  overflow-x: auto;
  box-shadow: inset 0 -1px var(--stroke-default);
  a {
    padding: 8px 2px 10px;
    border-bottom: 2px solid transparent;
    outline-offset: -2px;
    color: var(--content-muted);
    font-weight: 500;
    white-space: nowrap;
  }
  a:hover, a[aria-current] { color: var(--content-strong); }
  a[aria-current] { border-color: var(--solid-accent); }
`

export interface Tab {
  to: string
  label: string
  /** Current only on this very path, not below it. */
  end?: boolean
}

export function Tabs({ label, tabs }: { label: string; tabs: readonly Tab[] }): ReactNode {
  const nav = useRef<HTMLElement>(null)
  const { pathname } = useLocation()
  useLayoutEffect(() => centreCurrent(nav.current), [pathname])
  return (
    <nav ref={nav} className={bar} aria-label={label}>
      {tabs.map((tab) => (
        <NavLink key={tab.to} to={tab.to} end={tab.end}>
          {tab.label}
        </NavLink>
      ))}
    </nav>
  )
}

/** For a phone, where not all tabs fit. `scrollIntoView` would also move the page. */
function centreCurrent(nav: HTMLElement | null): void {
  const tab = nav?.querySelector<HTMLElement>('[aria-current]')
  if (nav && tab) nav.scrollLeft = tab.offsetLeft - (nav.clientWidth - tab.offsetWidth) / 2
}
