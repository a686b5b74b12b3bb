import { Select, type SelectOption, type SelectProps } from '@berth/ui/core'
import type { ReactNode } from 'react'
import type { FieldValues } from 'react-hook-form'
import { FieldFrame, type FieldProps, textOf, useField } from './field.tsx'

type Passed = Pick<SelectProps, 'placeholder' | 'emptyMessage' | 'onSearch' | 'loading' | 'more'>

export interface SelectFieldProps<Values extends FieldValues> extends FieldProps<Values>, Passed {
  options: readonly SelectOption<string | number>[]
}

function Picker<Values extends FieldValues>(
  props: SelectFieldProps<Values> & { multiple: boolean },
): ReactNode {
  const { options, multiple, placeholder, emptyMessage, onSearch, loading, more } = props
  const field = useField(props)
  const held: unknown[] = Array.isArray(field.value) ? field.value : [field.value]

  // The select speaks in strings; the form keeps each value's own type.
  function change(keys: string[]): void {
    const known = [...options.map((option) => option.value), ...held]
    const values = keys.map((key) => known.find((value) => textOf(value) === key))
    field.setValue(multiple ? values : (values[0] ?? null))
  }

  return (
    <FieldFrame field={field}>
      <Select
        {...field.control}
        {...{ multiple, placeholder, emptyMessage, onSearch, loading, more }}
        options={options.map((option) => ({ ...option, value: String(option.value) }))}
        value={held.map(textOf).filter(Boolean)}
        onChange={change}
      />
    </FieldFrame>
  )
}

export function SelectField<Values extends FieldValues>(
  props: SelectFieldProps<Values>,
): ReactNode {
  return <Picker {...props} multiple={false} />
}

export function MultiSelectField<Values extends FieldValues>(
  props: SelectFieldProps<Values>,
): ReactNode {
  return <Picker {...props} multiple />
}
