import type { PinnedRemote } from '@berth/sdk/boot'
import { expect, test, vi } from 'vitest'
import { loadRemotePage } from './federation.ts'

vi.mock('@module-federation/enhanced/runtime', () => ({
  loadRemote: async () => ({ ShopPage: () => null }),
}))
vi.mock('../translations/start.ts', () => ({ loadNamespace: async () => undefined }))

test('a page without a default export fails, rather than showing nothing', async () => {
  const pin = { name: 'shop', declaration: { name: 'shop', sdk: '^1.0.0' } } as PinnedRemote

  await expect(loadRemotePage(pin, 'cart')).rejects.toThrow('has no default export')
})
