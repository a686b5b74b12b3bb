/** The user, the branding and the site configuration, all seeded from the page. */

import type {
  Branding,
  CurrentUser,
  DEFAULT_APP_NAME,
  getAccount,
  getBranding,
  ReplyOf,
  SiteConfiguration,
} from '@berth/contracts'
import { useQuery } from '@tanstack/react-query'
import { host } from './connection.ts'
import type { EndpointReference } from './declaration.ts'
import { referenceQuery } from './queries.ts'

// The compiler checks these against the contracts, whose schemas stay out of the first load.
const ACCOUNT: Pick<typeof getAccount, keyof EndpointReference> = {
  id: 'account.get',
  path: '/api/client/account',
  reads: ['user'],
}
const BRANDING: Pick<typeof getBranding, keyof EndpointReference> = {
  id: 'branding.get',
  path: '/api/branding',
  reads: ['settings'],
}
const APP_NAME: typeof DEFAULT_APP_NAME = 'Berth'

/** Follows changes to the account. A remote's pages always have a user. */
export function useCurrentUser(): CurrentUser {
  const { user } = host().boot
  if (!user) throw new Error('useCurrentUser needs a signed-in user.')
  const { data } = useQuery({
    ...referenceQuery<{ data: CurrentUser }>(ACCOUNT),
    initialData: { data: user },
    refetchOnMount: false,
  })
  return data.data
}

/** `app_name` is never empty. Show the logo and favicon only as images, by their URLs. */
export function useBranding(): Branding {
  const { data, site } = useAppearance({ refetchOnMount: true })
  return { ...data, app_name: data.app_name || site.name || APP_NAME }
}

export function useSiteConfiguration(): SiteConfiguration {
  return useAppearance({ refetchOnMount: false }).site
}

function useAppearance(options: { refetchOnMount: boolean }): ReplyOf<typeof getBranding> {
  const { branding, site } = host().boot
  const { data } = useQuery({
    ...referenceQuery<{ data: Branding; site?: SiteConfiguration }>(BRANDING),
    ...options,
    initialData: { data: branding },
    refetchOnWindowFocus: false,
  })
  return { site, ...data }
}
