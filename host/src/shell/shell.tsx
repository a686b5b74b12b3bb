import { IconButton, Sheet } from '@berth/ui/core'
import { css } from 'goober'
import { PanelLeft } from 'lucide'
import type { MouseEvent, ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Breadcrumbs } from '../navigation/breadcrumbs.tsx'
import { useSidebarState } from '../navigation/sidebar-state.ts'
import { Sidebar } from '../navigation/sidebar.tsx'
import { PaletteButton } from '../palette/palette-button.tsx'
import { PreviewBanner, previewed } from '../release/preview-banner.tsx'
import { RefreshOffer } from '../release/refresh-offer.tsx'
import { quietToggle, TOP_BAR_HEIGHT } from '../styles.ts'
import { Content, CONTENT_ID } from './content.tsx'
import { Footer } from './footer.tsx'
import { ThemeMenu } from './theme-menu.tsx'
import { UserMenu } from './user-menu.tsx'

/** Enough for a preview's banner that has wrapped on a phone. */
const BANNER_ROOM_PX = 72

const frame = css`
  display: flex;
  min-height: 100dvh;
`

const skipLink = css`
  position: fixed;
  top: 8px;
  left: 8px;
  z-index: 30;
  padding: 10px 14px;
  border-radius: var(--radius);
  background: var(--solid-accent);
  color: var(--on-solid-accent);
  &:not(:focus) {
    top: -60px;
  }
`

const rail = css`
  position: sticky;
  top: 0;
  flex: none;
  width: 16rem;
  height: 100dvh;
  box-sizing: content-box;
  border-right: 1px solid var(--stroke-default);
  &[data-state='collapsed'] {
    width: 3rem;
  }
`

const page = css`
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
  /* Or what takes the focus could lie under the top bar. */
  & main * {
    scroll-margin-top: calc(${TOP_BAR_HEIGHT} + ${8 + previewed.length * BANNER_ROOM_PX}px);
  }
`

const pinned = css`
  position: sticky;
  top: 0;
  z-index: 20;
`

const topBar = css`
  display: flex;
  align-items: center;
  gap: 8px;
  height: ${TOP_BAR_HEIGHT};
  padding: 0 var(--gutter) 0 calc(var(--gutter) - 10px);
  border-bottom: 1px solid var(--stroke-default);
  background: var(--surface-page);
`

export function Shell(): ReactNode {
  const { t } = useTranslation()
  const { isSheet, isOpen, setOpen } = useSidebarState()
  return (
    <div className={frame}>
      <a href={`#${CONTENT_ID}`} className={skipLink} onClick={skipToContent}>
        {t('skipToContent')}
      </a>
      {isSheet ? (
        <Sheet
          open={isOpen}
          onClose={() => setOpen(false)}
          title={t('sidebar.sheet')}
          side="left"
          width="18rem"
        >
          <Sidebar collapsed={false} />
        </Sheet>
      ) : (
        <aside className={rail} data-state={isOpen ? 'expanded' : 'collapsed'}>
          <Sidebar collapsed={!isOpen} />
        </aside>
      )}
      <div className={page}>
        <div className={pinned}>
          <PreviewBanner />
          <header className={topBar}>
            <IconButton
              icon={PanelLeft}
              label={t('sidebar.toggle')}
              className={quietToggle}
              aria-expanded={isOpen}
              aria-keyshortcuts="Control+B Meta+B"
              onClick={() => setOpen(!isOpen)}
            />
            <Breadcrumbs />
            <PaletteButton />
            <ThemeMenu />
            <UserMenu />
          </header>
          <RefreshOffer onDismissed={focusContent} />
        </div>
        <Content />
        <Footer />
      </div>
    </div>
  )
}

/** Without the jump itself, which would add an entry to the history. */
function skipToContent(event: MouseEvent): void {
  event.preventDefault()
  document.getElementById(CONTENT_ID)?.focus()
}

function focusContent(): void {
  document.getElementById(CONTENT_ID)?.focus({ preventScroll: true })
}
