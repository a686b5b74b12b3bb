import { type Field, validate } from '@berth/contracts'
import { nameOf } from '@berth/deploy'
import type { Translations } from '@berth/sdk/boot'
import type { FastifyInstance } from 'fastify'
import * as v from 'valibot'
import { sendCompressed } from './compressed.ts'
import { type App, type FrontEnd, translationsOf } from './front-end.ts'

export const HOST_NAMESPACES = ['shell', 'ui']

/** Names separated by `+`, which arrives as a space unless it was escaped. */
function names(most: number): Field<string, string[]> {
  return v.pipe(
    v.string('Must be given once, with + between names.'),
    v.transform((list) => [...new Set(list.match(/[^\s+]+/g))]),
    v.maxLength(most, `Must have at most ${most} names.`),
  )
}

const querySchema = v.object({
  locale: names(10),
  namespace: names(50),
  /** `<remote>@<version>` for each remote that the tab loaded. */
  versions: v.optional(names(50), ''),
})
type Query = v.InferOutput<typeof querySchema>

export function registerLocales(app: FastifyInstance, frontEnd: FrontEnd): void {
  app.get('/locales/locale.json', async (request, reply) => {
    const query = validate(querySchema, request.query)
    if (!query.ok) {
      return reply.code(422).send({ message: 'The query is not valid.', errors: query.errors })
    }
    const bundles = await bundlesFor(frontEnd, query.value).catch((err: unknown) => {
      request.log.warn({ err }, 'Translations could not be read')
    })
    // A reply with a gap would be kept for an hour, and the browser would not try again.
    if (!bundles) {
      const message = 'The translations cannot be read.'
      return reply.code(503).header('cache-control', 'no-store').send({ message })
    }
    reply.header('cache-control', cachingOf(frontEnd, query.value)).type('application/json')
    return sendCompressed(reply, JSON.stringify(bundles))
  })
}

/** A version never changes, so its texts may be kept for as long as its scripts. */
function cachingOf(frontEnd: FrontEnd, { namespace, versions }: Query): string {
  if (frontEnd.devServers.size > 0) return 'no-store'
  const isPinned = namespace.every((each) => versionOf(each, versions) !== undefined)
  return isPinned ? 'public, max-age=31536000, immutable' : 'public, max-age=3600'
}

/** By language, then by namespace. */
async function bundlesFor(
  frontEnd: FrontEnd,
  { locale: languages, namespace: namespaces, versions }: Query,
): Promise<Record<string, Record<string, Translations>>> {
  const found = new Map<string, Record<string, Translations>>()
  for (const namespace of namespaces) {
    const owner = await ownerOf(frontEnd, namespace, versions)
    for (const language of languages) {
      const translations = owner && (await translationsOf(owner, language, namespace))
      if (translations) found.set(language, { ...found.get(language), [namespace]: translations })
    }
  }
  return Object.fromEntries(found)
}

async function ownerOf(
  frontEnd: FrontEnd,
  namespace: string,
  versions: string[],
): Promise<App | null> {
  if (HOST_NAMESPACES.includes(namespace)) return frontEnd.host()
  const name = remoteOf(namespace)
  const version = versionOf(namespace, versions)
  if (version !== undefined) {
    const remote = await frontEnd.remoteAt(name, version)
    if (!remote) throw new Error(`${name}@${version} is neither cached nor published.`)
    return remote
  }
  const remotes = await frontEnd.remotes()
  return remotes.find((remote) => nameOf(remote) === name) ?? null
}

function remoteOf(namespace: string): string {
  return namespace.replace(/\.nav$/, '')
}

function versionOf(namespace: string, versions: string[]): string | undefined {
  const prefix = `${remoteOf(namespace)}@`
  return versions.find((pin) => pin.startsWith(prefix))?.slice(prefix.length)
}
