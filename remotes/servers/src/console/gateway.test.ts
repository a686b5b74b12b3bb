import { afterEach, expect, test, vi } from 'vitest'
import { wayTo } from './gateway.ts'

afterEach(() => vi.unstubAllGlobals())

test('a page under HTTPS uses a gateway with TLS, and the panel in place of one without', () => {
  vi.stubGlobal('location', new URL('https://panel.example.com'))
  vi.stubGlobal('document', { querySelector: () => ({ content: 'wss://edge.example.com:2115' }) })
  const gateway = { fqdn: 'edge.example.com', port: 2115, token: 'jwt', software: 'berth' }
  const session = { ...gateway, ticket: 'ticket', path: '/console', expires_at: '' }

  expect(wayTo({ ...session, is_tls_enabled: true })).toMatchObject({
    url: 'wss://edge.example.com:2115/ws',
    ticket: 'jwt',
  })
  expect(wayTo({ ...session, is_tls_enabled: false })).toMatchObject({
    url: 'wss://panel.example.com/console',
    ticket: 'ticket',
  })
})
