import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'

export const DEFAULT_APP_NAME = 'Berth'

export const THEMES = ['light', 'dark', 'system'] as const
export type Theme = (typeof THEMES)[number]

const siteConfiguration = v.object({
  version: v.string(),
  /** Shown when the branding has no name. */
  name: v.optional(v.string()),
  /** Null until an admin chooses one. */
  theme: v.nullable(v.picklist(THEMES)),
  community_url: v.nullable(v.string()),
  billing_url: v.nullable(v.string()),
})
/** `window.SiteConfiguration`. */
export type SiteConfiguration = v.InferOutput<typeof siteConfiguration>

export const brandingSchema = v.object({
  app_name: v.string(),
  /** The page's own copy of the branding leaves the markup out: show `logo_url`. */
  logo_svg: v.nullable(v.string()),
  favicon_svg: v.nullable(v.string()),
  logo_type: v.picklist(['svg', 'default']),
  favicon_type: v.picklist(['svg', 'default']),
  /** Changes with the image, so a browser fetches each one once. */
  logo_url: v.nullable(v.string()),
  favicon_url: v.nullable(v.string()),
})
export type Branding = v.InferOutput<typeof brandingSchema>

export const getBranding = endpoint({
  id: 'branding.get',
  summary: "The panel's name, logo, favicon, default theme and links",
  access: 'anyone',
  method: 'GET',
  path: '/api/branding',
  response: v.object({ data: brandingSchema, site: siteConfiguration }),
  reads: ['settings'],
})
