import { useTheme } from '@berth/sdk'
import { Icon, Menu } from '@berth/ui/core'
import { Monitor, Moon, Sun } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { roundTrigger } from '../styles.ts'

export const THEMES = ['light', 'dark', 'system'] as const
export const THEME_ICONS = { light: Sun, dark: Moon, system: Monitor }

export function ThemeMenu(): ReactNode {
  const { t } = useTranslation(undefined, { keyPrefix: 'theme' })
  const { theme, resolvedTheme, setTheme } = useTheme()
  const items = THEMES.map((choice) => ({
    label: t(choice),
    icon: THEME_ICONS[choice],
    checked: choice === theme,
    onSelect: () => setTheme(choice),
  }))
  return (
    <Menu label={t('menu')} items={items} className={roundTrigger}>
      <Icon of={THEME_ICONS[resolvedTheme]} />
    </Menu>
  )
}
