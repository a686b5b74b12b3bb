import { listLocations, type Node } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { useState } from 'react'
import { type Choices, choicesOf } from './choices.ts'

export function useLocationChoices(
  node: Pick<Node, 'location_id' | 'location_short_code'> | undefined,
): Choices {
  const [text, onSearch] = useState('')
  return choicesOf({
    text,
    onSearch,
    query: useApiQuery(listLocations, { query: { 'filter[*]': text } }),
    toOption: ({ id, short_code, description }) => ({
      value: id,
      label: short_code,
      description: description ?? undefined,
    }),
    chosen: node && { value: node.location_id, label: node.location_short_code },
  })
}
