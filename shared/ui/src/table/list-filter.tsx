import { Select, type SelectOption, type SelectProps } from '@berth/ui/core'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ListState } from './use-list-state.ts'

const ALL = '*'

const filter = css`
  --control-stroke: var(--stroke-default);
  flex: 1 1 140px;
  @media (min-width: 641px) { max-width: 180px; }
`

interface Props<Filter extends string>
  extends Pick<SelectProps, 'emptyMessage' | 'onSearch' | 'loading' | 'more'> {
  list: ListState<Filter>
  name: NoInfer<Filter>
  label: string
  /** What the list shows without this filter, if that is not everything. */
  unfiltered?: string
  options: readonly SelectOption<string | number>[]
}

export function ListFilter<Filter extends string>(props: Props<Filter>): ReactNode {
  const { t } = useTranslation('ui')
  const { list, name, label, unfiltered, options, ...search } = props
  const value = list.filters[name]
  const choices = options.map((option) => ({ ...option, value: String(option.value) }))
  return (
    <Select
      {...search}
      className={filter}
      label={label}
      placeholder={unfiltered ?? label}
      options={value ? [{ value: ALL, label: unfiltered ?? t('table.all') }, ...choices] : choices}
      value={value ? [value] : []}
      onChange={([next]) => list.setFilter(name, next === ALL ? undefined : next)}
    />
  )
}
