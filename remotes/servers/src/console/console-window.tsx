import type { ConsoleType, Server } from '@berth/contracts'
import { showFlash } from '@berth/sdk'
import { boxClass } from '@berth/ui'
import { cx } from '@berth/ui/core'
import { css } from 'goober'
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { Actions } from './actions.tsx'
import { Notice } from './notice.tsx'
import { StateBadge } from './state-badge.tsx'
import { TouchKeys } from './touch-keys.tsx'
import { TypeSwitch } from './type-switch.tsx'
import { useConsole } from './use-console.ts'
import { useFullScreen } from './use-full-screen.ts'
import { useTypist } from './use-typist.ts'

const frame = css`
  display: flex;
  flex-direction: column;
  height: max(440px, 100dvh - 236px);
  overflow: hidden;
  & > header, & > header > [role='group'] { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
  & > header { padding: 10px; }
  & > header > [role='status'] { display: flex; margin-inline: 4px auto; }
  & > p { padding: 8px 14px; color: var(--content-muted); font-size: 12px; }
  &[data-full='true'] {
    position: fixed;
    inset: 0;
    z-index: calc(var(--layer-overlay) - 1);
    height: auto;
    border: 0;
    border-radius: 0;
    visibility: visible;
  }
  @media (max-width: 480px) {
    height: 540px;
  }
  @media (pointer: coarse) {
    & > p { display: none; }
  }
`

// Dark in both themes, like the screens that it shows.
const stage = css`
  position: relative;
  flex: 1;
  background: #000;
  color: var(--content-default);
  color-scheme: dark;
  & > [data-screen] { position: absolute; inset: 2px; isolation: isolate; }
  & > [data-screen='xtermjs'] { inset: 10px 2px 6px 12px; }
  & > [data-notice] {
    position: absolute;
    inset: 0;
    display: grid;
    align-content: safe center;
    overflow: auto;
    background: var(--surface-page);
  }
  &:has([data-screen] :focus) { outline: 2px solid var(--solid-accent); outline-offset: -2px; }
`

/** These take the server's pages away, and the notice with them. */
const LASTING_NEWS = ['owner_changed', 'no_longer_admin', 'deleted']

interface Props {
  server: Server
  type: ConsoleType
}

export function ConsoleWindow({ server, type }: Props): ReactNode {
  const { t } = useTranslation('servers')
  const [isFull, onToggleFull] = useFullScreen()
  const hintId = useId()
  const section = useRef<HTMLElement>(null)
  const container = useRef<HTMLDivElement>(null)
  const labels = { 'aria-label': t(`console.screen.${type}`), 'aria-describedby': hintId }
  const live = useConsole(server, type, container, labels)
  const { screen, state } = live
  const typist = useTypist(live, type)
  const isConnected = state.phase === 'connected'
  const disabledReason = isConnected ? undefined : t('console.notConnected')
  const reason = 'ending' in state ? state.ending.reason : ''

  useEffect(() => {
    if (isConnected && isFocusIdle(section.current)) screen?.focus()
  }, [isConnected, screen])

  useEffect(() => {
    if (!LASTING_NEWS.includes(reason)) return
    showFlash({ type: 'warning', key: 'console', message: t(`console.endings.${reason}.message`) })
  }, [reason, t])

  function leaveOnShiftEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !event.shiftKey) return
    event.preventDefault()
    event.stopPropagation()
    section.current?.querySelector('button')?.focus()
  }

  return (
    <section
      ref={section}
      className={cx(boxClass, frame)}
      data-full={isFull}
      aria-label={t('console.title')}
    >
      <header>
        <TypeSwitch />
        <StateBadge phase={state.phase} />
        <Actions {...{ type, live, typist, disabledReason, isFull, onToggleFull }} />
      </header>
      <div className={stage}>
        <div
          key={type}
          ref={container}
          data-screen={type}
          inert={!isConnected}
          onKeyDownCapture={leaveOnShiftEscape}
        />
        {!isConnected && (
          <div data-notice="">
            <Notice server={server} state={state} onReconnect={live.reconnect} />
          </div>
        )}
      </div>
      <TouchKeys {...{ type, screen, typist, disabledReason }} />
      <p id={hintId}>{t(`console.hint.${type}`)}</p>
    </section>
  )
}

/** Nowhere in particular, or left on one of the console's controls by a click. */
function isFocusIdle(section: HTMLElement | null): boolean {
  const focused = document.activeElement
  if (!focused || focused.contains(section)) return true
  return Boolean(section?.contains(focused)) && !focused.matches(':focus-visible')
}
