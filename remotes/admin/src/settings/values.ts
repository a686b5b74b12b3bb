import {
  type RequestOf,
  type saveSettings,
  SETTING_KEYS,
  type SettingKey,
  type Settings,
} from '@berth/contracts'
import type { FormModel } from '@berth/ui'

type Values = RequestOf<typeof saveSettings>['body']
export type SettingsModel = FormModel<Values>

/** What is in force, as the form shows it. A blank is a default. */
export function valuesOf(saved: Settings): Record<SettingKey, string> {
  return {
    app_name: saved.app_name,
    logo_svg: saved.logo_svg ?? '',
    favicon_svg: saved.favicon_svg ?? '',
    theme: saved.customized.includes('theme') ? saved.theme : 'system',
    community_url: saved.community_url ?? '',
    billing_url: saved.billing_url ?? '',
  }
}

/** Sending the rest would turn defaults into choices. */
export function changesTo(saved: Settings, { settings }: Values): Values {
  const before = valuesOf(saved)
  const changed = SETTING_KEYS.filter((key) => settings[key] !== before[key])
  return { settings: Object.fromEntries(changed.map((key) => [key, settings[key]])) }
}
