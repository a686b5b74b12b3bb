import { cx, Icon, Menu, type MenuItem, srOnly } from '@berth/ui/core'
import { css } from 'goober'
import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide'
import type { ComponentType, ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { captionClass } from '../display/text.tsx'
import { boxClass } from '../layout/box-class.ts'
import type { ListControls } from './use-list-state.ts'

const frame = css`
  position: relative;
  container-type: inline-size;
  overflow-x: auto;
  table { width: 100%; border-spacing: 0; }
  th, td { padding: 6px 12px; text-align: left; white-space: nowrap; }
  th { height: 36px; background: var(--surface-sunken); }
  td { height: 48px; border-top: 1px solid var(--stroke-subtle); background: var(--surface-raised); }
  tr:first-child td { border-color: var(--stroke-default); }
  tr:hover td { background: var(--surface-sunken); }
  tr > :first-child { padding-left: 16px; }
  tr > :last-child { padding-right: 16px; }
  th button { display: inline-flex; align-items: center; gap: 4px; letter-spacing: inherit; text-transform: inherit; }
  th button:hover, [aria-sort] button { color: var(--content-strong); }
  th:not([aria-sort]) svg { opacity: 0.55; }
  [data-align='right'] { text-align: right; font-variant-numeric: tabular-nums; }
  [role='meter'], [role='progressbar'] { max-width: 180px; }
  td[data-wrap] { min-width: 160px; white-space: normal; overflow-wrap: anywhere; }
  tr > [data-menu] { position: sticky; right: 0; width: 1px; padding: 0 8px 0 2px; }
  [aria-busy='true'] td > * { opacity: 0.6; transition: opacity 150ms 150ms; }
  @container (max-width: 760px) {
    [data-secondary] { display: none; }
    th, td { padding-inline: 8px; }
  }
  @container (max-width: 420px) {
    td span[data-tone] { padding-block: 3px; line-height: 16px; white-space: normal; }
  }
`

export interface Column<Row> {
  header: string
  /** Shown in place of `header`. */
  head?: ReactNode
  cell: (row: Row) => ReactNode
  /** The endpoint's name for this column, if it can sort by it. */
  sort?: string
  align?: 'left' | 'right'
  /** Dropped when the table is narrow. */
  secondary?: boolean
  /** For prose; other cells stay on one line. */
  wrap?: boolean
}

export interface TableProps<Row> {
  /** The table's accessible name. */
  label: string
  /** Falsy entries are skipped. */
  columns: readonly (Column<Row> | false | undefined)[]
  rowKey: (row: Row) => string | number
  rowMenu?: (row: Row) => readonly MenuItem[]
  /** Names each row's menu: "Actions for web-1". */
  rowName?: (row: Row) => string
}

interface Props<Row> extends TableProps<Row> {
  rows: readonly Row[]
  list?: ListControls
  /** The rows are the previous ones, shown while others load. */
  stale?: boolean
  /** Draws each `<tr>` around its cells, for rows that can be dragged. */
  rowAs?: ComponentType<{ row: Row; children: ReactNode }>
}

export function Table<Row>({ rows, rowMenu, rowName, list, ...props }: Props<Row>): ReactNode {
  const { t } = useTranslation('ui')
  const Tr = props.rowAs ?? PlainRow
  const columns = props.columns.filter((column) => !!column)
  return (
    <div className={cx(boxClass, frame)}>
      <table aria-label={props.label} aria-busy={props.stale}>
        <thead>
          <tr>
            {columns.map((column) => (
              <Head key={column.header} column={column} list={list} />
            ))}
            {rowMenu && (
              <th data-menu>
                <span className={srOnly}>{t('table.actions')}</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <Tr key={props.rowKey(row)} row={row}>
              {columns.map((column) => (
                <td key={column.header} {...layoutOf(column)}>
                  {column.cell(row)}
                </td>
              ))}
              {rowMenu && (
                <td data-menu>
                  <Menu
                    label={t(rowName ? 'table.actionsFor' : 'table.actions', {
                      name: rowName?.(row),
                    })}
                    items={rowMenu(row)}
                  />
                </td>
              )}
            </Tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}

function PlainRow({ children }: { children: ReactNode }): ReactNode {
  return <tr>{children}</tr>
}

function layoutOf<Row>({ align, secondary, wrap }: Column<Row>): object {
  return {
    'data-align': align,
    'data-secondary': secondary || undefined,
    'data-wrap': wrap || undefined,
  }
}

function Head<Row>({ column, list }: { column: Column<Row>; list?: ListControls }): ReactNode {
  const { sort, header } = column
  const ascending = sort !== undefined && list?.sort === sort
  const descending = list?.sort === `-${sort}`
  return (
    <th
      scope="col"
      className={captionClass}
      aria-sort={ascending ? 'ascending' : descending ? 'descending' : undefined}
      {...layoutOf(column)}
    >
      {sort && list ? (
        <button type="button" onClick={() => list.toggleSort(sort)}>
          {header}
          <Icon of={ascending ? ArrowUp : descending ? ArrowDown : ChevronsUpDown} size={12} />
        </button>
      ) : (
        (column.head ?? header)
      )}
    </th>
  )
}
