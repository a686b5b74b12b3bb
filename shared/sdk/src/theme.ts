import type { Theme } from '@berth/contracts'
import { create } from 'zustand'
import { host } from './connection.ts'
import { writeCookie } from './cookies.ts'
import { readStoredTheme, storeTheme, THEME_KEY } from './theme-storage.ts'

const PREFERS_DARK = '(prefers-color-scheme: dark)'
const COOKIE_DAYS = 365

let ownChoice: Theme | null = null
let defaultTheme: Theme | null = null

interface ThemeState {
  theme: Theme
  /** What is on screen: `system` worked out. */
  resolvedTheme: 'light' | 'dark'
  setTheme: (theme: Theme) => void
}

const useThemeStore = create<ThemeState>(() => ({
  theme: 'system',
  resolvedTheme: 'light',
  setTheme: (theme) => {
    storeTheme(theme)
    applyChoice(theme)
  },
}))

export function useTheme(): ThemeState {
  return useThemeStore()
}

/** Applies the theme before the first render, then follows the system and other tabs. */
export function startTheme(): void {
  defaultTheme = host().boot.site.theme
  applyChoice(readStoredTheme())
  matchMedia(PREFERS_DARK).addEventListener('change', () => apply(useThemeStore.getState().theme))
  addEventListener('storage', ({ key }) => {
    if (key === THEME_KEY) applyChoice(readStoredTheme())
  })
}

/** Follows the admin's setting, for those who have made no choice of their own. */
export function setDefaultTheme(theme: Theme | null): void {
  defaultTheme = theme
  apply(ownChoice ?? theme ?? 'system')
}

function applyChoice(choice: Theme | null): void {
  ownChoice = choice
  // The API reads this to colour the empty page before any script has run.
  writeCookie('berth_theme', choice ?? '', choice ? COOKIE_DAYS : 0)
  apply(choice ?? defaultTheme ?? 'system')
}

function apply(theme: Theme): void {
  const systemTheme = matchMedia(PREFERS_DARK).matches ? 'dark' : 'light'
  const resolvedTheme = theme === 'system' ? systemTheme : theme
  document.documentElement.dataset.theme = resolvedTheme
  useThemeStore.setState({ theme, resolvedTheme })
}
