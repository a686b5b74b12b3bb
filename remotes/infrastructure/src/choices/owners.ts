import { listUsers, type User } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { type Choices, useChoices } from '@berth/ui'
import type { SelectOption } from '@berth/ui/core'

function toOption({ id, name, email }: User): SelectOption<number> {
  return { value: id, label: name, description: email }
}

export function useOwnerChoices(chosenId: number | null): Choices {
  const byId = useApiQuery(
    listUsers,
    { query: { 'filter[id]': chosenId } },
    { enabled: chosenId !== null },
  )
  return useChoices(listUsers, {
    request: (text) => ({ query: { 'filter[*]': text } }),
    toOption,
    chosen: chosenId === null ? [] : (byId.data?.data.map(toOption) ?? []),
  }).choices
}
