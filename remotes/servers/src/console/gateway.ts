import {
  COTERM_SOCKET_PATH,
  type ConsoleGateway,
  type ConsoleType,
  type createConsoleSession,
  GATEWAYS_META,
  type ReplyOf,
  socketOriginOf,
} from '@berth/contracts'

type Session = ReplyOf<typeof createConsoleSession>['data']

/** A socket to open, or what must happen instead. */
type Way = { url: string; ticket: string; isGateway: boolean } | 'own_window' | 'reload'

export function wayTo(session: Session): Way {
  const url = location.origin.replace(/^http/, 'ws') + session.path
  const throughPanel = { url, ticket: session.ticket, isGateway: false }
  if (!hasGateway(session)) return throughPanel
  if (session.software !== 'berth') return 'own_window'
  // A browser would block it as mixed content.
  if (location.protocol === 'https:' && !session.is_tls_enabled) return throughPanel
  const origin = socketOriginOf(session)
  // The node got this coterm after the page's security policy was written.
  if (!allowedOrigins().includes(origin)) return 'reload'
  return { url: origin + COTERM_SOCKET_PATH, ticket: session.token, isGateway: true }
}

/** The gateway's own page. Null if the node has lost its coterm meanwhile. */
export function pageOf(session: Session, type: ConsoleType): string | null {
  if (!hasGateway(session)) return null
  const query = new URLSearchParams({ type, token: session.token })
  return `${socketOriginOf(session).replace(/^ws/, 'http')}/?${query.toString()}`
}

function hasGateway(session: Session): session is Session & ConsoleGateway {
  return session.token !== undefined
}

function allowedOrigins(): string[] {
  const meta = document.querySelector<HTMLMetaElement>(`meta[name="${GATEWAYS_META}"]`)
  return meta?.content.split(' ') ?? []
}
