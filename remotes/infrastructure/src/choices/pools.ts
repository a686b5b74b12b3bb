import { getAddressPool, listAddressPools } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { type Choices, useChoices } from '@berth/ui'
import type { SelectOption } from '@berth/ui/core'

function toOption({ id, name }: { id: number; name: string }): SelectOption<number> {
  return { value: id, label: name }
}

export function usePoolChoices(chosenId: number | null): Choices {
  const chosen = useApiQuery(
    getAddressPool,
    { params: { pool: chosenId ?? '' } },
    { enabled: chosenId !== null },
  ).data?.data
  return useChoices(listAddressPools, {
    request: (text) => ({ query: { 'filter[*]': text } }),
    toOption,
    chosen: [chosen && toOption(chosen)],
  }).choices
}
