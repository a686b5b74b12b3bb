import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { one } from '../envelope.ts'
import { choice, orNull, text } from '../fields.ts'
import { svgText, webAddress } from '../fields/settings.ts'
import { brandingSchema, THEMES } from './branding.ts'

export const SETTING_KEYS = [
  'app_name',
  'logo_svg',
  'favicon_svg',
  'theme',
  'community_url',
  'billing_url',
] as const
export type SettingKey = (typeof SETTING_KEYS)[number]

const settingsSchema = v.object({
  ...brandingSchema.entries,
  /** Applies only once it is among `customized`; until then, visitors get their system's. */
  theme: v.picklist(THEMES),
  community_url: v.nullable(v.string()),
  billing_url: v.nullable(v.string()),
  version: v.string(),
  /** The keys that an admin has set. */
  customized: v.array(v.string()),
})
export type Settings = v.InferOutput<typeof settingsSchema>

export const getSettings = endpoint({
  id: 'admin.settings.get',
  summary: "Show the panel's settings",
  access: 'admin',
  method: 'GET',
  path: '/api/admin/settings',
  response: one(settingsSchema),
  reads: ['settings'],
})

export const saveSettings = endpoint({
  id: 'admin.settings.bulk',
  summary: 'Change the given settings, all or none; a blank resets one',
  access: 'admin',
  method: 'POST',
  path: '/api/admin/settings/bulk',
  body: v.object({
    settings: v.strictObject(
      {
        app_name: v.optional(orNull(text())),
        logo_svg: v.optional(orNull(svgText())),
        favicon_svg: v.optional(orNull(svgText())),
        theme: v.optional(orNull(choice(THEMES))),
        community_url: v.optional(orNull(webAddress())),
        billing_url: v.optional(orNull(webAddress())),
      },
      ({ expected }) =>
        expected === 'never'
          ? `There is no such setting. The keys are ${SETTING_KEYS.join(', ')}.`
          : 'Must be an object.',
    ),
  }),
  response: one(settingsSchema),
  changes: ['settings'],
})

export const resetSetting = endpoint({
  id: 'admin.settings.reset',
  summary: 'Give one setting its default again',
  access: 'admin',
  method: 'POST',
  path: '/api/admin/settings/:key/reset',
  params: v.object({ key: choice(SETTING_KEYS) }),
  response: one(settingsSchema),
  changes: ['settings'],
})

export const checkSvg = endpoint({
  id: 'admin.settings.check-svg',
  summary: 'Check a logo or favicon, and show it as it would be stored',
  access: 'admin',
  method: 'POST',
  path: '/api/admin/settings/check-svg',
  body: v.object({ svg: svgText() }),
  response: one(v.object({ svg: v.string() })),
})
