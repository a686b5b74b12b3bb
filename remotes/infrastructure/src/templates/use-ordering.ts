import { reordered } from '@berth/contracts'
import { errorMessage } from '@berth/sdk'
import { type MenuItem, toast } from '@berth/ui/core'
import { ArrowDown, ArrowUp } from 'lucide'
import { useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'

export interface Ordering<Item> {
  /** In the order that the user has given them, saved or not. */
  items: Item[]
  /** A place beyond either end does nothing. */
  move: (id: number, place: number) => void
  step: (id: number, by: number) => void
  /** Move up and Move down, for those who cannot drag. */
  menu: (id: number) => MenuItem[]
  /** The last move, for screen readers. */
  announcement: string
}

interface Store {
  save: (order: number[]) => Promise<unknown>
  reload: () => Promise<unknown>
}

/** Shows a move at once, and saves moves one after another. After a failure the saved order returns. */
export function useOrdering<Item extends { id: number; name: string }>(
  saved: readonly Item[],
  { save, reload }: Store,
): Ordering<Item> {
  const { t } = useTranslation('infrastructure')
  const [unsaved, setUnsaved] = useState<number[]>([])
  const [announcement, setAnnouncement] = useState('')
  const saving = useRef<Promise<void>>(null)
  const items = reordered(saved, unsaved)
  const placeOf = (id: number): number => items.findIndex((item) => item.id === id)

  async function store(order: number[], earlier: Promise<void> | null): Promise<void> {
    await earlier
    await save(order).catch((error: unknown) =>
      toast.error(t('order.failed'), { id: 'order', description: errorMessage(error) }),
    )
    await reload()
    setUnsaved((latest) => (latest === order ? [] : latest))
  }

  function move(id: number, place: number): void {
    const item = items[placeOf(id)]
    if (!item || !items[place] || items[place] === item) return
    const others = items.filter((other) => other !== item)
    const order = others.toSpliced(place, 0, item).map((each) => each.id)
    setUnsaved(order)
    setAnnouncement(t('order.moved', { name: item.name, position: place + 1, total: items.length }))
    saving.current = store(order, saving.current)
  }

  const step = (id: number, by: number): void => move(id, placeOf(id) + by)
  const menu = (id: number): MenuItem[] => [
    id !== items[0]?.id && { label: t('order.up'), icon: ArrowUp, onSelect: () => step(id, -1) },
    id !== items.at(-1)?.id && {
      label: t('order.down'),
      icon: ArrowDown,
      onSelect: () => step(id, 1),
    },
  ]
  return { items, move, step, menu, announcement }
}
