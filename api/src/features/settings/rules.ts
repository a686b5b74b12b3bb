import {
  type FieldErrors,
  type Parsed,
  type saveSettings,
  SETTING_KEYS,
  type SettingKey,
  type Settings,
} from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { invalidFields } from '../../http/refusals.ts'
import { inWords } from '../../http/wording.ts'
import { record } from '../activity/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { appearanceOf, withMarkup } from './appearance.ts'
import { readSettings, saveSetting } from './store.ts'
import { cleanSvg } from './svg/clean.ts'

type Changes = Parsed<typeof saveSettings, 'body'>['settings']

const NAMES: Record<SettingKey, string> = {
  app_name: 'app name',
  logo_svg: 'logo',
  favicon_svg: 'favicon',
  theme: 'default theme',
  community_url: 'community link',
  billing_url: 'billing link',
}

export async function currentSettings(db: Database): Promise<Settings> {
  const stored = await readSettings(db)
  const { branding, site } = appearanceOf(stored)
  return {
    ...(await withMarkup(db, branding)),
    ...site,
    theme: site.theme ?? 'light',
    customized: SETTING_KEYS.filter((key) => stored[key] !== null),
  }
}

/** All or nothing. A key that is left out stays, and null resets it. */
export function changeSettings(db: Database, actor: Actor, sent: Changes): Promise<Settings> {
  const changes = withCleanImages(sent)
  return db.transaction(async () => {
    const changed: SettingKey[] = []
    for (const key of SETTING_KEYS) {
      const value = changes[key]
      if (value !== undefined && (await saveSetting(db, key, value))) changed.push(key)
    }
    if (changed.length > 0) {
      const verb = changed.every((key) => changes[key] === null) ? 'Reset' : 'Changed'
      const names = inWords(changed.map((key) => NAMES[key]))
      const summary = `${verb} the ${names}`
      await record(db, actor, { event: 'settings.update', summary, changed: ['settings'] })
    }
    return currentSettings(db)
  })
}

function withCleanImages(sent: Changes): Changes {
  const changes = { ...sent }
  const errors: FieldErrors = {}
  for (const key of ['logo_svg', 'favicon_svg'] as const) {
    const markup = sent[key]
    if (!markup) continue
    const { svg, problem } = cleanSvg(markup)
    if (problem === undefined) changes[key] = svg
    else errors[`settings.${key}`] = [problem]
  }
  if (Object.keys(errors).length > 0) throw invalidFields(errors)
  return changes
}
