import { checkSvg, getBranding, getSettings, resetSetting, saveSettings } from '@berth/contracts'
import { invalid } from '../../http/refusals.ts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { hashOf } from '../sessions/tokens.ts'
import { readAppearance, withMarkup } from './appearance.ts'
import { changeSettings, currentSettings } from './rules.ts'
import { cleanSvg } from './svg/clean.ts'

export function settingsRoutes({ db }: Services): Route[] {
  return [
    route(getBranding, async ({ request, reply }) => {
      const { branding, site } = await readAppearance(db)
      // Every page revalidates this, and must not download the images' markup each time.
      const etag = `"${hashOf(JSON.stringify([branding, site]))}"`
      reply.headers({ etag, 'cache-control': 'private, no-cache' })
      if (!request.headers['if-none-match']?.includes(etag)) {
        return { data: await withMarkup(db, branding), site }
      }
      return reply.code(304).send()
    }),

    route(getSettings, async () => ({ data: await currentSettings(db) })),

    route(saveSettings, async ({ actor, body }) => ({
      data: await changeSettings(db, actor, body.settings),
    })),

    route(resetSetting, async ({ actor, params }) => ({
      data: await changeSettings(db, actor, { [params.key]: null }),
    })),

    route(checkSvg, ({ body }) => {
      const { svg, problem } = cleanSvg(body.svg)
      if (problem !== undefined) throw invalid('svg', problem)
      return Promise.resolve({ data: { svg } })
    }),
  ]
}
