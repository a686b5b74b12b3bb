import { containerGlobal, type PinnedRemote } from '@berth/sdk/boot'
import { SDK_VERSION } from '@berth/sdk/host'
import { loadRemote, registerPlugins, registerRemotes } from '@module-federation/enhanced/runtime'
import { satisfy } from '@module-federation/runtime-core'
import i18next from 'i18next'
import { loadNamespace } from '../translations/start.ts'
import { withAttempts } from '../with-attempts.ts'
import type { PageModule } from './lazy-page.tsx'
import { chunkOf, refetchIfDamaged, scriptFailure, watchScripts } from './script-failures.ts'
import { LoadFailure, SectionRefusal } from './section-error.ts'

const ENTRY_TIMEOUT_MS = 8000

export function registerPins(all: readonly PinnedRemote[]): void {
  const pins = all.filter(({ refusal }) => refusal === undefined)
  const attempts = new Map<string, number>()

  function createScript({ url }: { url: string }): {
    script?: HTMLScriptElement
    timeout?: number
  } {
    const pin = pins.find(({ entry }) => addressOf(entry) === addressOf(url))
    if (!pin) return {}
    const attempt = attempts.get(pin.name) ?? 0
    attempts.set(pin.name, attempt + 1)
    const script = document.createElement('script')
    script.crossOrigin = 'anonymous'
    if (pin.integrity) script.integrity = pin.integrity
    // The browser would queue a second request for one address behind the first, which may hang.
    script.src = attempt === 0 ? url : `${url}?r=${attempt}`
    return { script, timeout: ENTRY_TIMEOUT_MS }
  }

  watchScripts()
  registerPlugins([{ name: 'berth-pins', createScript }])
  registerRemotes(
    pins.map(({ name, entry }) => ({
      name,
      entry: addressOf(entry),
      entryGlobalName: containerGlobal(name),
    })),
  )
}

/** One of a remote's pages or layouts, with its translations. */
export async function loadRemotePage(pin: PinnedRemote, module: string): Promise<PageModule> {
  const { name, sdk: range } = pin.declaration
  if (pin.refusal !== undefined) throw new SectionRefusal(i18next.t('errors.sectionRefused'))
  if (!satisfy(SDK_VERSION, range)) {
    const facts = { name, range, version: SDK_VERSION }
    throw new SectionRefusal(i18next.t('errors.sectionIncompatible', facts))
  }
  const [page] = await Promise.all([
    withAttempts(() => loadModule(`${pin.name}/${module}`)).catch((cause: unknown) => {
      throw explained(pin, cause)
    }),
    loadNamespace(name).catch((cause: unknown) => {
      throw new LoadFailure('translations', `${name}.json did not load in ${i18next.language}.`, {
        cause,
      })
    }),
  ])
  if (!page?.default) throw new Error(`“${module}” of the remote “${name}” has no default export.`)
  return page
}

async function loadModule(id: string): Promise<PageModule | null> {
  try {
    return await loadRemote<PageModule>(id)
  } catch (error) {
    await refetchIfDamaged(error)
    throw error
  }
}

/** What is neither the entry's failure nor a chunk's was thrown by the remote's own code. */
function explained({ name, entry }: PinnedRemote, error: unknown): unknown {
  if (!(containerGlobal(name) in window)) return scriptFailure('entry', entry, error)
  const chunk = chunkOf(error)
  return chunk ? scriptFailure('chunk', chunk, error) : error
}

function addressOf(path: string): string {
  return new URL(path, location.origin).href
}
