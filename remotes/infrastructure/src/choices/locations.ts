import { getLocation, type Location, listLocations } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { type Choices, useChoices } from '@berth/ui'
import type { SelectOption } from '@berth/ui/core'

function toOption({ id, short_code, description }: Location): SelectOption<number> {
  return { value: id, label: short_code, description: description ?? undefined }
}

export function useLocationChoices(chosenId: number | null): Choices {
  const chosen = useApiQuery(
    getLocation,
    { params: { location: chosenId ?? '' } },
    { enabled: chosenId !== null },
  ).data?.data
  return useChoices(listLocations, {
    request: (text) => ({ query: { 'filter[*]': text } }),
    toOption,
    chosen: [chosen && toOption(chosen)],
  }).choices
}
