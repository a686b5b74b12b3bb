import { css } from 'goober'
import { ChevronsUpDown } from 'lucide'
import { type KeyboardEvent, type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { controlClass, cx } from './classes.ts'
import { Icon } from './icon.tsx'
import { useTypeahead } from './typeahead.ts'
import { useTrigger } from './use-trigger.ts'

export interface SelectOption<Value = string> {
  value: Value
  label: string
  description?: string | undefined
  disabled?: boolean
}

export interface SelectProps {
  options: readonly SelectOption[]
  value: readonly string[]
  onChange: (value: string[]) => void
  multiple?: boolean
  placeholder?: string | undefined
  emptyMessage?: string | undefined
  /**
   * Hands the search to the caller, who then passes the matching options. The first call is
   * blank, and comes when the select may be about to open.
   */
  onSearch?: ((text: string) => void) | undefined
  loading?: boolean | undefined
  /** How many further options a narrower search would reach. */
  more?: number | undefined
  disabled?: boolean | undefined
  id?: string
  /** The accessible name, when no `<label>` gives one. */
  label?: string
  className?: string
  'aria-invalid'?: boolean
  'aria-describedby'?: string | undefined
}

const trigger = css`
  display: flex;
  align-items: center;
  gap: 8px;
  text-align: left;
  span { flex: 1; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  svg, small, [data-placeholder] { color: var(--content-muted); }
`

export function Select(props: SelectProps): ReactNode {
  const { t } = useTranslation('ui')
  const { overlays, popup, button } = useTrigger(props.id)
  // A search may drop the chosen options from the list, but the button must still name them.
  const [labels] = useState(() => new Map<string, string>())
  for (const option of props.options) labels.set(option.value, option.label)
  const chosen = props.value.map((value) => labels.get(value) ?? (props.loading ? '…' : value))

  const typeahead = useTypeahead()
  function onKeyDown(event: KeyboardEvent<HTMLButtonElement>): void {
    button.onKeyDown?.(event)
    // Where the options are only a search's first few, typing would pick among the wrong ones.
    if (popup.open || props.multiple || props.onSearch) return
    const enabled = props.options.filter(({ disabled }) => !disabled)
    const typed = typeahead(
      event,
      enabled.map(({ label }) => label),
      chosen[0],
    )
    const option = enabled.find(({ label }) => label === typed)
    if (option && option.value !== props.value[0]) props.onChange([option.value])
  }

  function prepare(): void {
    if (!popup.open) props.onSearch?.('')
  }

  return (
    <>
      <button
        {...button}
        className={cx(controlClass, trigger, props.className)}
        role="combobox"
        onKeyDown={onKeyDown}
        onFocus={prepare}
        onPointerEnter={prepare}
        disabled={props.disabled}
        aria-haspopup="dialog"
        aria-label={props.label}
        aria-invalid={props['aria-invalid']}
        aria-describedby={props['aria-describedby']}
      >
        <span data-placeholder={chosen.length === 0 ? '' : undefined}>
          {chosen.join(', ') || (props.placeholder ?? t('select.placeholder'))}
        </span>
        {chosen.length > 3 && <small>{chosen.length}</small>}
        <Icon of={ChevronsUpDown} size={14} />
      </button>
      {overlays && <overlays.SelectPopup popup={popup} {...props} />}
    </>
  )
}
