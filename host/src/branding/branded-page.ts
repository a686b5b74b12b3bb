import { useBranding, useSiteConfiguration } from '@berth/sdk'
import { setDefaultTheme } from '@berth/sdk/host'
import { setAppName } from '@berth/ui/core'
import { useLayoutEffect } from 'react'

/** Keeps the browser's title, the tab's icon and the default theme as the settings have them. */
export function useBrandedPage(): void {
  const { app_name, favicon_url } = useBranding()
  const { theme } = useSiteConfiguration()

  useLayoutEffect(() => setAppName(app_name), [app_name])
  useLayoutEffect(() => setDefaultTheme(theme), [theme])

  useLayoutEffect(() => {
    const link = document.querySelector<HTMLLinkElement>('link[rel="icon"]')
    if (!link) return
    link.dataset.default ??= link.href
    link.href = favicon_url ?? link.dataset.default
  }, [favicon_url])
}
