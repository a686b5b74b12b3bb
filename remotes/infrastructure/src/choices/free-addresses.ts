import { type Address, listNodeAddresses } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { useState } from 'react'
import { type Choices, choicesOf, type Option } from './choices.ts'

export function addressOption({ id, address, cidr, address_pool_name }: Address): Option {
  return { value: id, label: `${address}/${cidr}`, description: address_pool_name }
}

export function useFreeAddressChoices(node: number | null): Choices {
  const [text, onSearch] = useState('')
  const query = useApiQuery(
    listNodeAddresses,
    { params: { node: node ?? '' }, query: { 'filter[state]': 'free', 'filter[*]': text } },
    { enabled: node !== null },
  )
  return choicesOf({ text, onSearch, query, toOption: addressOption })
}
