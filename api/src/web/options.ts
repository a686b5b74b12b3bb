import type { Branding, CurrentUser, SiteConfiguration } from '@berth/contracts'
import type { FastifyRequest } from 'fastify'

export interface WebOptions {
  dataDir: string
  version: string
  publicUrl: URL | null
  currentUser(request: FastifyRequest): Promise<CurrentUser | null>
  /** The origins of the coterms that this user's consoles may go through. */
  gateways(user: CurrentUser): Promise<string[]>
  appearance(): Promise<{ branding: Branding; site: SiteConfiguration }>
}
