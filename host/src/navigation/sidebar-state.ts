import { readCookie, writeCookie } from '@berth/sdk/host'
import { useState, useSyncExternalStore } from 'react'
import { useLocation } from 'react-router'
import { useShortcut } from '../shell/use-shortcut.ts'

const COOKIE = 'sidebar_state'
const COOKIE_DAYS = 7

const narrowScreen = matchMedia('(max-width: 767px)')

interface SidebarState {
  /** Whether the sidebar is a sheet over the page. */
  isSheet: boolean
  /** For a sheet, shown; otherwise wide enough for its labels. */
  isOpen: boolean
  setOpen: (open: boolean) => void
}

export function useSidebarState(): SidebarState {
  const isSheet = useSyncExternalStore(watchScreen, () => narrowScreen.matches)
  const [isExpanded, setExpanded] = useState(() => readCookie(COOKIE) !== 'false')
  // Held as the place where it was opened, so that any navigation closes it.
  const place = useLocation()
  const [sheetPlace, setSheetPlace] = useState<typeof place>()
  const isOpen = isSheet ? sheetPlace === place : isExpanded

  function setOpen(open: boolean): void {
    if (isSheet) return setSheetPlace(open ? place : undefined)
    setExpanded(open)
    writeCookie(COOKIE, String(open), COOKIE_DAYS)
  }

  useShortcut('b', () => setOpen(!isOpen))

  return { isSheet, isOpen, setOpen }
}

function watchScreen(onChange: () => void): () => void {
  narrowScreen.addEventListener('change', onChange)
  return () => narrowScreen.removeEventListener('change', onChange)
}
