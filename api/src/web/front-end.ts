import { join } from 'node:path'
import {
  DEVELOPMENT_HOST,
  HOST_MANIFEST,
  type HostManifest,
  hostManifestSchema,
  localeFile,
  parseJson,
  parseRemoteManifest,
  REMOTE_MANIFEST,
  type RemoteManifest,
  translationsSchema,
} from '@berth/build/manifest'
import {
  type Build,
  nameOf,
  outlineOf,
  type Platform,
  type Problem,
  readIfPresent,
  readVerified,
  type Release,
  Releases,
  remembering,
  type ServedRemote,
} from '@berth/deploy'
import type { Translations } from '@berth/sdk/boot'
import { StartupError } from '../startup-error.ts'
import type { WebOptions } from './options.ts'

const parseHostManifest = remembering((text, file) => parseJson(hostManifestSchema, text, file))
const parseTranslations = remembering((text, file) => parseJson(translationsSchema, text, file))

/** Where an app's files are, for the browser and for the API. */
interface Source {
  /** Ends with a slash. */
  baseUrl: string
  /** A development server's files change under one name, so they carry no integrity. */
  live: boolean
  read(file: string): Promise<string | null>
}

export interface App<Manifest = HostManifest | RemoteManifest> extends Source {
  manifest: Manifest
}
export type HostApp = App<HostManifest>

export interface RemoteApp extends App<RemoteManifest> {
  source: ServedRemote['source'] | 'development'
  /** With any, browsers must not load it. */
  problems: readonly Problem[]
}

interface FrontEndOptions {
  root: string
  /** Berth's. */
  version: string
  settings: WebOptions['remotes']
  /** Origins by app name, set by `npm run dev`. Such an app's build is not used. */
  devServers: ReadonlyMap<string, string>
  onFault(error: Error): void
}

/** The host and the remotes as they are at this moment, so that a release needs no restart. */
export class FrontEnd {
  readonly root: string
  /** The host's build. Around a development server it is the one that can hot reload. */
  readonly hostFolder: string
  readonly devServers: ReadonlyMap<string, string>
  readonly releases: Releases
  readonly #version: string
  readonly #settings: WebOptions['remotes']

  constructor({ root, version, settings, devServers, onFault }: FrontEndOptions) {
    this.root = root
    this.hostFolder = join(root, 'host', 'dist', devServers.size > 0 ? DEVELOPMENT_HOST : '')
    this.devServers = devServers
    this.#version = version
    this.#settings = settings
    this.releases = new Releases({
      bucket: settings.bucket,
      environment: settings.environment,
      cacheDir: join(settings.dataDir, 'cache'),
      bundledDir: join(root, 'remotes'),
      berth: () => this.#provided(),
      onFault,
    })
  }

  /** Null follows the bundled remotes. */
  get environment(): string | null {
    return this.#settings.environment
  }

  /** Without last good pins, a bad environment stops the start rather than the first visitor. */
  async checkEnvironment(): Promise<void> {
    try {
      if (this.#settings.environment !== null) await this.releases.current()
    } catch (error) {
      throw error instanceof Error ? new StartupError(error.message) : error
    }
  }

  /** Null until it is built. */
  async host(): Promise<HostApp | null> {
    const origin = this.devServers.get('host')
    const source = origin ? devServer(origin) : onDisk(this.hostFolder, '/')
    const text = await source.read(HOST_MANIFEST)
    if (text === null) return null
    return { ...source, manifest: parseHostManifest(text, HOST_MANIFEST) }
  }

  /** Takes the versions that one admin previews, by remote. */
  async remotes(previews: Readonly<Record<string, string>> = {}): Promise<RemoteApp[]> {
    return this.remotesIn(await this.releases.withPreviews(previews))
  }

  async remotesIn(release: Release): Promise<RemoteApp[]> {
    const built = release.remotes
      .filter((remote) => !this.devServers.has(nameOf(remote)))
      .map((remote) => {
        const { source, problems } = remote
        const elsewhere = source === 'bundled' ? null : this.#settings.remotesUrl
        return { ...appOf(remote, elsewhere?.href), source, problems }
      })
    const live = await Promise.all(
      [...this.devServers]
        .filter(([name]) => name !== 'host')
        .map(([, origin]) => liveRemote(origin)),
    )
    return [...built, ...live.filter((remote) => remote !== null)]
  }

  /** Any cached or published version: a tab keeps the one that it loaded. */
  async remoteAt(name: string, version: string): Promise<App<RemoteManifest> | null> {
    const origin = this.devServers.get(name)
    if (origin) return liveRemote(origin)
    const build = await this.releases.find({ name, version })
    return build && appOf(build)
  }

  /** Null until the host is built. */
  async platform(): Promise<Platform | null> {
    const [provided, bundled] = await Promise.all([this.#provided(), this.releases.bundled()])
    return provided && { ...provided, bundled: bundled.map(({ manifest }) => outlineOf(manifest)) }
  }

  async #provided(): Promise<Omit<Platform, 'bundled'> | null> {
    const provides = (await this.host())?.manifest.provides
    return provides ? { version: this.#version, provides } : null
  }
}

/** Null unless the app's manifest lists that language and namespace. Throws if the file is bad. */
export async function translationsOf(
  app: App,
  language: string,
  namespace: string,
): Promise<Translations | null> {
  const file = localeFile(language, namespace)
  const text = Object.hasOwn(app.manifest.files, file) ? await app.read(file) : null
  return text === null ? null : parseTranslations(text, file)
}

/** Reads `host=http://127.0.0.1:4000 ipam=…`. */
export function parseDevServers(setting = ''): Map<string, string> {
  return new Map(
    [...setting.matchAll(/([\w-]+)=(\S+)/g)].map(([, name = '', origin = '']) => [name, origin]),
  )
}

function appOf(build: Build, remotesUrl = '/remotes/'): App<RemoteManifest> {
  const { manifest } = build
  return {
    manifest,
    baseUrl: `${remotesUrl}${nameOf(build)}/${manifest.version}/`,
    live: false,
    read: (file) => readVerified(build, file).then(String),
  }
}

async function liveRemote(origin: string): Promise<RemoteApp | null> {
  const source = devServer(origin)
  const text = await source.read(REMOTE_MANIFEST)
  if (text === null) return null
  const manifest = parseRemoteManifest(text, origin)
  return { ...source, manifest, source: 'development', problems: [] }
}

function onDisk(folder: string, baseUrl: string): Source {
  return {
    baseUrl,
    live: false,
    read: async (file) => (await readIfPresent(join(folder, file)))?.toString() ?? null,
  }
}

function devServer(origin: string): Source {
  return {
    baseUrl: `${origin}/`,
    live: true,
    async read(file): Promise<string | null> {
      // It refuses connections while it restarts.
      const response = await fetch(`${origin}/${file}`).catch(() => null)
      return response?.ok ? response.text() : null
    },
  }
}
