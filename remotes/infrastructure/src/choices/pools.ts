import { getAddressPool, listAddressPools } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { useState } from 'react'
import { type Choices, choicesOf, type Option } from './choices.ts'

function toOption({ id, name }: { id: number; name: string }): Option {
  return { value: id, label: name }
}

export function usePoolChoices(chosenId: number | null): Choices {
  const [text, onSearch] = useState('')
  const query = useApiQuery(listAddressPools, { query: { 'filter[*]': text } })
  const byId = useApiQuery(
    getAddressPool,
    { params: { pool: chosenId ?? '' } },
    { enabled: chosenId !== null },
  )
  const chosen = byId.data && toOption(byId.data.data)
  return choicesOf({ text, onSearch, query, toOption, chosen })
}
