import { type Branding, DEFAULT_APP_NAME, type SiteConfiguration } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { VERSION } from '../../version.ts'
import { imageUrl } from './images.ts'
import { readImage, readSettings, type StoredSettings } from './store.ts'

export interface Appearance {
  branding: Branding
  site: SiteConfiguration
}

/** Without the images' markup, which would otherwise weigh on every page. */
export async function readAppearance(db: Database): Promise<Appearance> {
  return appearanceOf(await readSettings(db))
}

export function appearanceOf(settings: StoredSettings): Appearance {
  const { app_name, logo_svg: logo, favicon_svg: favicon, ...site } = settings
  return {
    branding: {
      app_name: app_name ?? DEFAULT_APP_NAME,
      logo_svg: null,
      favicon_svg: null,
      logo_type: logo ? 'svg' : 'default',
      favicon_type: favicon ? 'svg' : 'default',
      logo_url: logo && imageUrl('logo', logo),
      favicon_url: favicon && imageUrl('favicon', favicon),
    },
    site: { version: VERSION, ...site },
  }
}

export async function withMarkup(db: Database, branding: Branding): Promise<Branding> {
  const logo = branding.logo_url ? await readImage(db, 'logo') : undefined
  const favicon = branding.favicon_url ? await readImage(db, 'favicon') : undefined
  return { ...branding, logo_svg: logo?.svg ?? null, favicon_svg: favicon?.svg ?? null }
}
