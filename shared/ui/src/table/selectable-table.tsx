import { cx, fadeIn, IconButton, srOnly } from '@berth/ui/core'
import { css } from 'goober'
import { X } from 'lucide'
import { type KeyboardEvent, type ReactNode, useId, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { choiceClass } from '../form/choice-class.ts'
import { QueryTable, type QueryTableProps } from './query-table.tsx'
import type { Column } from './table.tsx'
import type { Selection } from './use-selection.ts'

const frame = css`
  tr > :first-child { width: 1px; padding: 0; }
  tr > :nth-child(2) { padding-left: 0; }
  tbody tr:has(:checked) td { background: var(--surface-accent); }
  td :is(input, a, button) { scroll-margin-bottom: 140px; }
`

const box = css`
  width: 44px;
  padding: 8px 12px 10px 16px;
  cursor: pointer;
  input:indeterminate {
    border-color: var(--solid-accent);
    background: linear-gradient(var(--on-solid-accent) 0 0) center / 8px 2px no-repeat var(--solid-accent);
  }
`

const bar = css`
  position: sticky;
  bottom: 16px;
  z-index: 1;
  display: flex;
  align-items: start;
  gap: 12px;
  width: fit-content;
  margin: 16px auto 0;
  padding: 8px 8px 8px 16px;
  border: 1px solid var(--stroke-default);
  border-radius: var(--radius-large);
  background: var(--surface-overlay);
  box-shadow: var(--shadow-overlay);
  animation: ${fadeIn} 120ms;
  & > div { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; }
  p { margin-right: 8px; color: var(--content-muted); line-height: 30px; }
  strong { color: var(--content-strong); font-weight: 500; }
  @media (max-width: 640px) { p { flex-basis: 100%; } }
`

const ARROWS: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 }

interface Props<Row> extends QueryTableProps<Row> {
  rowName: (row: Row) => string
  selection: Selection<Row>
  /** The limit of the actions, which the bar states and the actions enforce. */
  most: number
  /** Buttons, shown while any row is chosen. */
  actions: ReactNode
}

/** A `QueryTable` whose rows can be chosen. It is a file of its own, so other lists do not load it. */
export function SelectableTable<Row>({
  selection,
  most,
  actions,
  ...table
}: Props<Row>): ReactNode {
  const { t } = useTranslation('ui')
  const root = useRef<HTMLDivElement>(null)
  const buttons = useRef<HTMLDivElement>(null)
  const keysId = useId()
  const onPage = table.query.data?.data ?? []
  const count = selection.rows.length

  function boxes(): HTMLElement[] {
    return [...(root.current?.querySelectorAll<HTMLElement>('tr > :first-child input') ?? [])]
  }

  /** Tab would take several stops for each row. */
  function move(event: KeyboardEvent<HTMLInputElement>): void {
    const step = ARROWS[event.key]
    if (step) boxes()[boxes().indexOf(event.currentTarget) + step]?.focus()
    else if (event.key === 'Enter') buttons.current?.querySelector('button')?.focus()
    else return
    event.preventDefault()
  }

  function boxFor(rows: readonly Row[], label: string): ReactNode {
    const chosen = rows.filter(selection.has).length
    return (
      <label className={cx(choiceClass, box)}>
        <input
          type="checkbox"
          aria-label={label}
          aria-describedby={keysId}
          checked={chosen > 0 && chosen === rows.length}
          ref={(input) => {
            if (input) input.indeterminate = chosen > 0 && chosen < rows.length
          }}
          onChange={(event) => selection.set(rows, event.target.checked)}
          onKeyDown={move}
        />
      </label>
    )
  }

  const column: Column<Row> = {
    header: t('selection.page'),
    head: boxFor(onPage, t('selection.page')),
    cell: (row) => boxFor([row], t('selection.row', { name: table.rowName(row) })),
  }

  function clear(): void {
    selection.clear()
    boxes()[0]?.focus()
  }

  return (
    <div ref={root} className={frame}>
      <QueryTable {...table} columns={[column, ...table.columns]} />
      <span id={keysId} hidden>
        {t('selection.keys')}
      </span>
      <span className={srOnly} aria-live="polite">
        {count > 0 && t('selection.count', { count })}
      </span>
      {count > 0 && (
        <div className={bar} role="group" aria-label={t('selection.actions')}>
          <div ref={buttons}>
            <p>
              <strong>{t('selection.count', { count })}</strong> {t('selection.most', { most })}
            </p>
            {actions}
          </div>
          <IconButton size="small" icon={X} label={t('selection.clear')} onClick={clear} />
        </div>
      )}
    </div>
  )
}
