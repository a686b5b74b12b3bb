import { join } from 'node:path'
import { brotliCompressSync, gzipSync } from 'node:zlib'
import { contentHash } from '@berth/build/manifest'
import type { Branding, CurrentUser } from '@berth/contracts'
import { openBucket } from '@berth/deploy'
import { PROVIDES, temporaryFolder, writeFiles } from '@berth/deploy/testing'
import type { BootData } from '@berth/sdk/boot'
import fastify from 'fastify'
import { onTestFinished } from 'vitest'
import { FrontEnd } from '../front-end.ts'
import { serveWeb } from '../serve-web.ts'

export const MAIN_SCRIPT = '// the host'

const user = (name: string, root_admin: boolean): CurrentUser => ({
  uuid: name,
  name,
  email: `${name}@example.com`,
  root_admin,
  locale: null,
  created_at: '',
  updated_at: '',
})
const USERS: Record<string, CurrentUser> = {
  'as=customer': user('customer', false),
  'as=german': { ...user('german', false), locale: 'de_DE' },
  'as=admin': user('admin', true),
}

export function writeHost(root: string, more: Record<string, string> = {}) {
  const dist = join(root, 'host/dist')
  const files = writeFiles(dist, {
    'assets/main.1.js': MAIN_SCRIPT,
    'assets/main.1.js.br': brotliCompressSync(MAIN_SCRIPT),
    'assets/main.1.js.gz': gzipSync(MAIN_SCRIPT),
    'assets/login.2.js': '// login',
    'locales/en_US/shell.json': '{"menu":{"logOut":"Log out"}}',
    'locales/en_US/ui.json': '{"cancel":"Cancel"}',
    ...more,
  })
  const scripts = {
    main: ['assets/main.1.js'],
    fonts: ['assets/sans.3.woff2'],
    chunks: {
      login: ['assets/login.2.js'],
      password: ['assets/password.4.js'],
      overlays: ['assets/overlays.5.js'],
    },
  }
  const manifest = {
    hash: contentHash(files),
    ...scripts,
    favicon: '<svg/>',
    provides: PROVIDES,
    files,
  }
  writeFiles(dist, { 'host.json': JSON.stringify(manifest) })
  writeFiles(root, { 'package.json': '{"version":"1.2.3"}' })
}

interface SiteOptions {
  root?: string
  publicUrl?: URL
  store?: string
  environment?: string
  remotesUrl?: URL
  branding?: Partial<Branding>
}

/** The web part alone. The cookie `as=customer` or `as=admin` stands for a session. */
export async function startSite({ root = temporaryFolder(), ...options }: SiteOptions = {}) {
  const app = fastify()
  onTestFinished(() => app.close())
  const dataDir = temporaryFolder()
  const settings = {
    dataDir,
    bucket: openBucket(options.store ?? dataDir, {}),
    environment: options.environment ?? null,
    remotesUrl: options.remotesUrl ?? null,
  }
  const frontEnd = new FrontEnd({
    root,
    version: '1.2.3',
    settings,
    devServers: new Map(),
    onFault: (error) => {
      throw error
    },
  })
  await serveWeb(app, frontEnd, {
    remotes: settings,
    version: '1.2.3',
    publicUrl: options.publicUrl ?? null,
    currentUser: async (request) => USERS[request.headers.cookie ?? ''] ?? null,
    previews: async () => ({}),
    gateways: async () => [],
    appearance: async () => ({
      branding: {
        app_name: 'Berth',
        logo_svg: null,
        favicon_svg: null,
        logo_type: 'default',
        favicon_type: 'default',
        logo_url: null,
        favicon_url: null,
        ...options.branding,
      },
      site: { version: '1.2.3', theme: null, community_url: null, billing_url: null },
    }),
  })

  async function open(url: string, cookie = '', sent = {}) {
    const { body, headers, statusCode } = await app.inject({ url, headers: { cookie, ...sent } })
    const boot: BootData = JSON.parse(
      /id="berth-boot".*?>(.*?)<\/script>/s.exec(body)?.[1] ?? 'null',
    )
    const preloads = [...body.matchAll(/rel="preload" as="script" href="(.*?)"/g)].map(
      ([, href]) => href,
    )
    return { body, headers, statusCode, boot, preloads }
  }
  return { app, root, open }
}
