import { type Address, listNodeAddresses } from '@berth/contracts'
import { type Choices, useChoices } from '@berth/ui'
import type { SelectOption } from '@berth/ui/core'

export function addressOption({
  id,
  address,
  cidr,
  address_pool_name,
}: Address): SelectOption<number> {
  return { value: id, label: `${address}/${cidr}`, description: address_pool_name }
}

export function useFreeAddressChoices(node: number): Choices {
  return useChoices(listNodeAddresses, {
    request: (text) => ({
      params: { node },
      query: { 'filter[state]': 'free', 'filter[*]': text },
    }),
    toOption: addressOption,
  }).choices
}
