import { Portal } from '@ark-ui/react/portal'
import { createListCollection, Select, useSelectContext } from '@ark-ui/react/select'
import { css } from 'goober'
import { Check, Search } from 'lucide'
import {
  type MouseEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useMemo,
  useState,
} from 'react'
import { useTranslation } from 'react-i18next'
import { cx } from '../classes.ts'
import { Icon } from '../icon.tsx'
import type { SelectOption, SelectProps } from '../select.tsx'
import { Spinner } from '../spinner.tsx'
import type { PopupState } from '../use-trigger.ts'
import { itemClass, popupClass, useOpenAfterMount } from './popup.ts'

const SEARCH_DELAY_MS = 200

const panel = css`
  display: flex;
  flex-direction: column;
  width: max(220px, var(--reference-width));
  max-height: min(340px, var(--available-height));
  label {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 0 12px;
    border-bottom: 1px solid var(--stroke-default);
    color: var(--content-muted);
  }
  input {
    flex: 1;
    min-width: 0;
    height: 38px;
    padding: 0;
    border: 0;
    outline: 0;
    background: none;
    color: var(--content-strong);
    @media (pointer: coarse) { font-size: 16px; }
  }
  [role='listbox']:not(:empty) { padding: 4px; outline: 0; overflow-y: auto; }
  p { padding: 16px; color: var(--content-muted); text-align: center; }
  footer { padding: 8px 12px; border-top: 1px solid var(--stroke-default); color: var(--content-muted); font-size: 12px; }
`

function matching(options: readonly SelectOption[], search: string): SelectOption[] {
  const text = search.trim().toLowerCase()
  return options.filter((option) =>
    [option.label, option.description].some((part) => part?.toLowerCase().includes(text)),
  )
}

/** While a search is out and no option matches it, the last matches stay in place, disabled. */
function useSteadyMatches(
  options: readonly SelectOption[],
  search: string,
  searching: boolean,
): SelectOption[] {
  const matches = useMemo(() => matching(options, search), [options, search])
  const [last, setLast] = useState(matches)
  const held = useMemo(() => last.map((option) => ({ ...option, disabled: true })), [last])
  if (searching && matches.length === 0) return held
  if (last !== matches) setLast(matches)
  return matches
}

/** Focus stays in the search box, so that typing can go on after a click. */
function keepFocus(event: MouseEvent): void {
  event.preventDefault()
}

export function SelectPopup({ popup, ...props }: SelectProps & { popup: PopupState }): ReactNode {
  const { t } = useTranslation('ui')
  const { options, value, loading, more = 0 } = props
  const open = useOpenAfterMount(popup.open)
  const [search, setSearch] = useState('')
  const [moved, setMoved] = useState<string | null>(null)
  if (!open && (search || moved)) {
    setSearch('')
    setMoved(null)
  }

  const [reported, setReported] = useState('')
  const reportSearch = useEffectEvent(() => {
    if (!open && !reported) return
    setReported(search)
    props.onSearch?.(search.trim())
  })
  useEffect(() => {
    const timer = setTimeout(reportSearch, search ? SEARCH_DELAY_MS : 0)
    return () => clearTimeout(timer)
  }, [search, open])

  // Until the caller has answered, its options are the old ones: a quick Enter must not pick one.
  const answered = props.onSearch !== undefined && reported === search && !loading
  const searching = props.onSearch !== undefined && !answered
  const filter = answered ? '' : search
  const items = useSteadyMatches(options, filter, searching && open)
  const collection = useMemo(() => createListCollection({ items }), [items])
  const highlighted =
    [moved, search ? null : value[0]].find((key) =>
      items.some((item) => item.value === key && !item.disabled),
    ) ?? collection.firstValue

  return (
    <Select.Root
      style={{ display: 'none' }}
      collection={collection}
      multiple={props.multiple}
      value={[...value]}
      onValueChange={(change) => props.onChange(change.value)}
      open={open}
      onOpenChange={(change) => !change.open && popup.onClose()}
      highlightedValue={highlighted}
      onHighlightChange={(change) => setMoved(change.highlightedValue)}
      ids={{ trigger: popup.triggerId, content: popup.contentId }}
      positioning={{ placement: 'bottom-start', gutter: 4 }}
      composite={false}
      loopFocus
      lazyMount
      unmountOnExit
    >
      <Portal>
        <Select.Positioner>
          <Select.Content
            className={cx(popupClass, panel)}
            aria-label={t('select.options')}
            tabIndex={-1}
          >
            <SearchInput
              listId={`${popup.contentId}list`}
              value={search}
              loading={loading}
              onChange={(text) => {
                setSearch(text)
                setMoved(null)
              }}
            />
            <Select.List
              id={`${popup.contentId}list`}
              aria-labelledby={popup.contentId}
              aria-busy={searching}
              tabIndex={-1}
              onMouseDown={keepFocus}
            >
              {collection.items.map((option) => (
                <Select.Item key={option.value} item={option} className={itemClass}>
                  <span>
                    {option.label} {option.description && <small>{option.description}</small>}
                  </span>
                  {value.includes(option.value) && <Icon of={Check} />}
                </Select.Item>
              ))}
            </Select.List>
            {collection.size === 0 && (
              <p role="status">
                {loading || searching ? t('loading') : (props.emptyMessage ?? t('select.empty'))}
              </p>
            )}
            {more > 0 && <footer>{t('select.more', { count: more })}</footer>}
          </Select.Content>
        </Select.Positioner>
      </Portal>
    </Select.Root>
  )
}

interface SearchInputProps {
  listId: string
  value: string
  loading: boolean | undefined
  onChange: (text: string) => void
}

function SearchInput({ listId, value, loading, onChange }: SearchInputProps): ReactNode {
  const { t } = useTranslation('ui')
  const select = useSelectContext()
  return (
    <label>
      {loading ? <Spinner size={14} /> : <Icon of={Search} size={14} />}
      <input
        role="searchbox"
        aria-label={t('select.search')}
        aria-controls={listId}
        aria-activedescendant={select.getListProps()['aria-activedescendant']}
        placeholder={t('search')}
        autoComplete="off"
        spellCheck={false}
        maxLength={191}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => {
          // These edit the text here; Ark would take them for the list.
          if ([' ', 'Home', 'End'].includes(event.key)) event.stopPropagation()
          // With nothing to pick, Ark would close the list and lose the search.
          if (event.key === 'Enter' && !select.highlightedValue) event.stopPropagation()
          if (event.key !== 'Tab') return
          event.preventDefault()
          select.setOpen(false)
        }}
      />
    </label>
  )
}
