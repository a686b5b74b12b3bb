import type { Branding, CurrentUser, SiteConfiguration } from '@berth/contracts'
import type { FastifyRequest } from 'fastify'
import type { Config } from '../config.ts'

export interface WebOptions {
  remotes: Pick<Config, 'dataDir' | 'bucket' | 'environment' | 'remotesUrl'>
  version: string
  publicUrl: URL | null
  currentUser(request: FastifyRequest): Promise<CurrentUser | null>
  /** The versions that this request's session previews, by remote. Ask `currentUser` first. */
  previews(request: FastifyRequest): Promise<Record<string, string>>
  /** The origins of the coterms that this user's consoles may go through. */
  gateways(user: CurrentUser): Promise<string[]>
  appearance(): Promise<{ branding: Branding; site: SiteConfiguration }>
}
