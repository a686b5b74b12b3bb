/** What the palette offers without asking the API: pages and actions, from the declarations. */

import { urlFor } from '@berth/contracts'
import type { IconData, RemoteDeclaration, Role, Sidebar } from '@berth/sdk/declaration'
import type { Translate, Whereabouts } from '../navigation/crumbs.ts'
import { entriesOf, sidebarAt } from '../navigation/sidebar-model.ts'

export interface Command {
  label: string
  detail?: string | undefined
  icon: IconData
  /** A path to go to, or what to do. */
  effect: string | (() => void)
}

export interface CommandGroup {
  title: string
  commands: Command[]
}

export interface Viewer extends Whereabouts {
  role: Role
}

export function allows(viewer: Pick<Viewer, 'role'>, needed: Role): boolean {
  return needed === 'user' || viewer.role === 'admin'
}

/** Every sidebar's pages that can be reached from here, those of the open sidebar first. */
export function pages(
  viewer: Viewer,
  remotes: readonly RemoteDeclaration[],
  t: Translate,
): Command[] {
  const everywhere: Sidebar[] = allows(viewer, 'admin') ? ['admin', 'user'] : ['user']
  return [...new Set([sidebarAt(viewer), ...everywhere])].flatMap((sidebar) =>
    entriesOf(sidebar, viewer.params, remotes, t).flatMap(({ label, icon, to, children }) => {
      const detail = t(`palette.areas.${sidebar}`)
      return children
        ? children.map((child) => ({
            label: `${label} / ${child.label}`,
            detail,
            icon,
            effect: child.to,
          }))
        : [{ label, detail, icon, effect: to }]
    }),
  )
}

/** Those that belong to one sidebar are offered only there, and first. */
export function actions(
  viewer: Viewer,
  remotes: readonly RemoteDeclaration[],
  t: Translate,
): Command[] {
  const here = sidebarAt(viewer)
  return remotes
    .flatMap((remote) => (remote.actions ?? []).map((action) => ({ ...action, remote })))
    .filter(({ role, sidebar = here }) => allows(viewer, role) && sidebar === here)
    .sort((a, b) => Number(!a.sidebar) - Number(!b.sidebar))
    .map(({ remote, label, icon, to, sidebar }) => ({
      label: t(`${remote.name}.nav:${label}`),
      detail: sidebar && t(`palette.areas.${sidebar}`),
      icon,
      effect: urlFor(to, viewer.params),
    }))
}

/** Each typed word must begin a word of the command, in any order, case or accent. */
export function matching(commands: readonly Command[], text: string): Command[] {
  const typed = wordsOf(text)
  if (typed.length === 0) return text === '' ? [...commands] : []
  return commands.filter(({ label, detail = '' }) => {
    const words = wordsOf(`${label} ${detail}`)
    return typed.every((start) => words.some((word) => word.startsWith(start)))
  })
}

function wordsOf(text: string): string[] {
  const plain = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()
  return plain.match(/[\p{L}\p{N}]+/gu) ?? []
}
