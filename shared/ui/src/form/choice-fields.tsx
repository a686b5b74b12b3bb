import { cx, type SelectOption } from '@berth/ui/core'
import { css } from 'goober'
import { type ReactNode, useId } from 'react'
import type { FieldValues } from 'react-hook-form'
import { choiceClass } from './choice-class.ts'
import { fieldClass, FieldNotes, type FieldProps, useField } from './field.tsx'

function Toggle<Values extends FieldValues>(
  props: FieldProps<Values> & { role?: 'switch' },
): ReactNode {
  const field = useField(props)
  return (
    <div className={cx(fieldClass, choiceClass)}>
      <input
        {...field.control}
        type="checkbox"
        role={props.role}
        checked={field.value === true}
        onChange={(event) => field.setValue(event.target.checked)}
      />
      <label htmlFor={field.control.id}>{field.label}</label>
      <FieldNotes field={field} />
    </div>
  )
}

export function CheckboxField<Values extends FieldValues>(props: FieldProps<Values>): ReactNode {
  return <Toggle {...props} />
}

export function SwitchField<Values extends FieldValues>(props: FieldProps<Values>): ReactNode {
  return <Toggle {...props} role="switch" />
}

interface CheckboxProps {
  label: string
  /** What a screen reader calls it, where the label alone would not tell it from its neighbours. */
  name?: string
  hint?: string
  checked: boolean
  onChange: (checked: boolean) => void
}

/** For use outside a form. */
export function Checkbox({ label, name, hint, checked, onChange }: CheckboxProps): ReactNode {
  const hintId = useId()
  return (
    <label className={choiceClass} style={{ columnGap: 6, padding: 4, cursor: 'pointer' }}>
      <input
        type="checkbox"
        aria-label={name ?? (hint && label)}
        aria-describedby={hint && hintId}
        checked={checked}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span>{label}</span>
      {hint && <small id={hintId}>{hint}</small>}
    </label>
  )
}

const cards = css`
  display: flex;
  flex-wrap: wrap;
  gap: 8px;
  margin-top: 6px;
  & > div {
    position: relative;
    flex: 1 1 190px;
    min-width: 0;
    align-content: start;
    padding: 9px 12px;
    border: 1px solid var(--stroke-default);
    border-radius: var(--radius);
  }
  & > div:has(:checked) { border-color: var(--solid-accent); background: var(--surface-accent); }
  input { z-index: 1; }
  label::after { content: ''; position: absolute; inset: 0; }
`

export function RadioField<Values extends FieldValues>(
  props: FieldProps<Values> & { options: readonly SelectOption<string | number | boolean>[] },
): ReactNode {
  const field = useField(props)
  const { id, disabled, ...group } = field.control
  return (
    <fieldset {...group} id={id} className={fieldClass} role="radiogroup" tabIndex={-1}>
      <legend>{field.label}</legend>
      <div className={cards}>
        {props.options.map((option, index) => (
          <div key={String(option.value)} className={choiceClass}>
            <input
              id={`${id}${index}`}
              type="radio"
              name={id}
              disabled={disabled || option.disabled}
              aria-describedby={option.description && `${id}${index}hint`}
              checked={field.value === option.value}
              onChange={() => field.setValue(option.value)}
            />
            <label htmlFor={`${id}${index}`}>{option.label}</label>
            {option.description && <small id={`${id}${index}hint`}>{option.description}</small>}
          </div>
        ))}
      </div>
      <FieldNotes field={field} />
    </fieldset>
  )
}
