import { css } from 'goober'
import { type ReactNode, useState } from 'react'
import type { FieldValues } from 'react-hook-form'
import { useTranslation } from 'react-i18next'
import { adornedClass, FieldFrame, useField } from './field.tsx'
import { describeSize, parseSize, SIZE_UNITS, type SizeUnit, type TypedSize } from './size.ts'
import { inputProps, type TextProps } from './text-fields.tsx'

const unitPicker = css`
  height: 100%;
  padding: 0 4px 0 6px;
  border: 0;
  border-radius: var(--radius-small);
  outline-offset: -2px;
  background: var(--surface-neutral);
  color: var(--content-strong);
  font-size: 13px;
  cursor: pointer;
`

/** Its value is a number of bytes, or null when blank. */
export function SizeField<Values extends FieldValues>(
  props: TextProps<Values> & { unit?: SizeUnit },
): ReactNode {
  const { t } = useTranslation('ui')
  const field = useField(props)
  const bytes = typeof field.value === 'number' ? field.value : null
  const [typed, setTyped] = useState(() => describeSize(bytes, props.unit ?? 'GiB'))
  // The value wins when something else has set it.
  const size = Object.is(bytes, typed.bytes) ? typed : describeSize(bytes, typed.unit)

  function change(next: TypedSize): void {
    setTyped(next)
    field.setValue(next.bytes)
  }

  function changeUnit(name: string): void {
    const unit = SIZE_UNITS.find((known) => known === name) ?? size.unit
    change(parseSize(size.text.replace(/(?<!\s)\s*[mgt]i?b?\s*$/i, ''), unit))
  }

  const error = field.error && Number.isNaN(bytes) ? t('form.notASize') : field.error
  return (
    <FieldFrame field={{ ...field, error }}>
      <div className={adornedClass}>
        <input
          {...inputProps(field, props)}
          inputMode="decimal"
          value={size.text}
          onChange={(event) => change(parseSize(event.target.value, size.unit))}
        />
        <div>
          <select
            className={unitPicker}
            aria-label={t('form.unit', { label: props.label })}
            disabled={props.disabled}
            value={size.unit}
            onChange={(event) => changeUnit(event.target.value)}
          >
            {SIZE_UNITS.map((unit) => (
              <option key={unit}>{unit}</option>
            ))}
          </select>
        </div>
      </div>
    </FieldFrame>
  )
}
