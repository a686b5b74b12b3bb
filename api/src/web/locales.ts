import { type Field, validate } from '@berth/contracts'
import { nameOf } from '@berth/deploy'
import type { Translations } from '@berth/sdk/boot'
import type { FastifyInstance } from 'fastify'
import * as v from 'valibot'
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
    const caching = frontEnd.devServers.size > 0 ? 'no-store' : 'public, max-age=3600'
    return reply.header('cache-control', caching).send(bundles)
  })
}

/** By language, then by namespace. */
async function bundlesFor(
  frontEnd: FrontEnd,
  { locale: languages, namespace: namespaces, versions }: v.InferOutput<typeof querySchema>,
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
  const name = namespace.replace(/\.nav$/, '')
  const loaded = versions.find((pin) => pin.startsWith(`${name}@`))
  if (loaded) {
    const remote = await frontEnd.remoteAt(name, loaded.slice(name.length + 1))
    if (!remote) throw new Error(`${loaded} is neither cached nor published.`)
    return remote
  }
  const remotes = await frontEnd.remotes()
  return remotes.find((remote) => nameOf(remote) === name) ?? null
}
