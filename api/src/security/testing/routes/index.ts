import type { Entry } from '../entry.ts'
import { ACCOUNT_ROUTES } from './account.ts'
import { ADMIN_NODE_ROUTES } from './admin-nodes.ts'
import { ADMIN_PANEL_ROUTES } from './admin-panel.ts'
import { ADMIN_SERVER_ROUTES } from './admin-servers.ts'
import { COTERM_ROUTES, GATEWAY_ROUTES } from './coterms.ts'
import { MONITORING_ROUTES, PAGES, PUBLIC_ROUTES } from './public.ts'
import { SERVER_ROUTES } from './servers.ts'

export interface Route extends Entry {
  /** As `GET /path`. */
  name: string
  method: string
  path: string
  server: 'panel' | 'worker' | 'gateway'
  /** Answered by the handler for unknown paths. */
  isPage?: true
}

function routesOf(entries: Record<string, Entry>, fields = {}): Route[] {
  return Object.entries(entries).flatMap(([name, entry]) => {
    const [method, path] = name.split(' ')
    const route = { ...entry, name, method, path, server: 'panel', ...fields }
    if (!entry.isMirrored) return route
    const moved = (text: string) => text.replace('/api/admin/', '/api/application/')
    return [route, { ...route, name: moved(name), path: moved(path), policy: 'billing' }]
  })
}

export const ROUTES: Route[] = [
  ...routesOf(PUBLIC_ROUTES),
  ...routesOf(PAGES, { isPage: true }),
  ...routesOf(ACCOUNT_ROUTES),
  ...routesOf(SERVER_ROUTES),
  ...routesOf(ADMIN_NODE_ROUTES),
  ...routesOf(ADMIN_SERVER_ROUTES),
  ...routesOf(ADMIN_PANEL_ROUTES),
  ...routesOf(COTERM_ROUTES),
  ...routesOf(MONITORING_ROUTES),
  ...routesOf(MONITORING_ROUTES, { server: 'worker' }),
  ...routesOf(GATEWAY_ROUTES, { server: 'gateway' }),
]

export function routeNamed(name: string): Route {
  const route = ROUTES.find((each) => each.name === name)
  if (!route) throw new Error(`The matrix has no route ${name}.`)
  return route
}
