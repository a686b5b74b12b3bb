import { useCurrentUser, useTheme } from '@berth/sdk'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { LogOut } from 'lucide'
import { useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { declarations, useWhereabouts } from '../navigation/whereabouts.ts'
import { logOut } from '../session/session.ts'
import { THEME_ICONS, THEMES } from '../shell/theme-menu.tsx'
import { actions, type Command, type CommandGroup, matching, pages } from './commands.ts'
import { find, type Findings } from './searches.ts'

const TYPING_PAUSE_MS = 150

interface Commands {
  /** Pages and actions. They come first, so that findings never push them aside. */
  known: CommandGroup[]
  /** While `isSearching`, those of the text before. */
  found: Findings
  isSearching: boolean
}

export function useCommands(text: string): Commands {
  const { t } = useTranslation()
  const role = useCurrentUser().root_admin ? 'admin' : 'user'
  const viewer = { ...useWhereabouts(), role } as const
  const ownActions = useShellActions()

  const settled = useSettled(text)
  const search = useQuery({
    queryKey: ['palette', settled],
    queryFn: () => find(settled, role, declarations, t),
    enabled: settled !== '',
    placeholderData: keepPreviousData,
    gcTime: 0,
  })

  const allActions = [...actions(viewer, declarations, t), ...ownActions]
  return {
    known: [
      { title: t('palette.pages'), commands: matching(pages(viewer, declarations, t), text) },
      { title: t('palette.actions'), commands: matching(allActions, text) },
    ],
    found: (text !== '' && search.data) || { groups: [], failed: [] },
    isSearching: text !== '' && (text !== settled || search.isFetching),
  }
}

function useShellActions(): Command[] {
  const { t } = useTranslation()
  const { setTheme } = useTheme()
  return [
    ...THEMES.map((theme) => ({
      label: `${t('theme.menu')}: ${t(`theme.${theme}`)}`,
      icon: THEME_ICONS[theme],
      effect: () => setTheme(theme),
    })),
    { label: t('user.logOut'), icon: LogOut, effect: () => void logOut() },
  ]
}

function useSettled(text: string): string {
  const [settled, setSettled] = useState(text)
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [text])
  return settled
}
