import {
  type Announcements,
  type CollisionDetection,
  closestCenter,
  DndContext,
  PointerSensor,
  pointerWithin,
  useSensor,
  useSensors,
} from '@dnd-kit/core'
import { restrictToParentElement, restrictToVerticalAxis } from '@dnd-kit/modifiers'
import { SortableContext, useSortable, verticalListSortingStrategy } from '@dnd-kit/sortable'
import { Button, srOnly } from '@berth/ui/core'
import { css } from 'goober'
import { GripVertical } from 'lucide'
import { createContext, type KeyboardEvent, type ReactNode, use } from 'react'
import { useTranslation } from 'react-i18next'
import type { Ordering } from './use-ordering.ts'

const STEPS: Partial<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 }
const MODIFIERS = [restrictToVerticalAxis, restrictToParentElement]
const POINTER = { activationConstraint: { distance: 4 } }

/** `useOrdering` announces each move, in the user's language. */
const silence = (): undefined => undefined
const ANNOUNCEMENTS: Announcements = {
  onDragStart: silence,
  onDragOver: silence,
  onDragEnd: silence,
  onDragCancel: silence,
}

/** Groups differ in height, so where the pointer is says more than where the middle is. */
const underPointer: CollisionDetection = (input) => {
  const hits = pointerWithin(input)
  return hits.length > 0 ? hits : closestCenter(input)
}

const movable = css`
  &[data-dragging='true'] {
    position: relative;
    z-index: 2;
    border-radius: var(--radius);
    background: var(--surface-page);
    box-shadow: var(--shadow-overlay);
  }
`

interface Item {
  id: number
  name: string
}

const Listeners = createContext<ReturnType<typeof useSortable>['listeners']>(undefined)

/** The items inside it can be dragged by their handles, with a mouse or a finger. */
export function SortableList<Row extends Item>(props: {
  ordering: Ordering<Row>
  children: ReactNode
}): ReactNode {
  const { items, move, announcement } = props.ordering
  const placeOf = (id: unknown): number => items.findIndex((item) => item.id === id)
  return (
    <DndContext
      sensors={useSensors(useSensor(PointerSensor, POINTER))}
      modifiers={MODIFIERS}
      collisionDetection={underPointer}
      accessibility={{ announcements: ANNOUNCEMENTS }}
      onDragEnd={({ active, over }) => move(Number(active.id), placeOf(over?.id))}
    >
      <SortableContext items={items} strategy={verticalListSortingStrategy}>
        {props.children}
      </SortableContext>
      <output className={srOnly}>{announcement}</output>
    </DndContext>
  )
}

interface SortableProps {
  row: Item
  as?: 'tr' | 'div'
  children: ReactNode
}

export function Sortable({ row, as: Element = 'tr', children }: SortableProps): ReactNode {
  const { setNodeRef, listeners, transform, transition, isDragging } = useSortable({ id: row.id })
  const style = { transform: transform ? `translateY(${transform.y}px)` : undefined, transition }
  return (
    <Element ref={setNodeRef} className={movable} style={style} data-dragging={isDragging}>
      <Listeners value={listeners}>{children}</Listeners>
    </Element>
  )
}

/** It belongs to the `Sortable` around it. With the focus on it, the arrow keys move that too. */
export function Handle({
  name,
  onStep,
}: {
  name: string
  onStep: (by: number) => void
}): ReactNode {
  const { t } = useTranslation('infrastructure')
  function step(event: KeyboardEvent): void {
    const by = STEPS[event.key]
    if (!by) return
    event.preventDefault()
    onStep(by)
  }
  return (
    <Button
      {...use(Listeners)}
      variant="ghost"
      size="small"
      icon={GripVertical}
      aria-label={t('order.handle', { name })}
      title={t('order.hint')}
      style={{ cursor: 'grab', touchAction: 'none' }}
      onKeyDown={step}
    />
  )
}
