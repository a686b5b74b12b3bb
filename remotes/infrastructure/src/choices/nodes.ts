import { listNodes, type Node } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { formatBytes } from '@berth/ui'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { freeOn } from '../nodes/capacity.ts'
import { type Choices, choicesOf, type Option } from './choices.ts'

/** `forNewServer` disables the nodes that take none. */
export function useNodeChoices(
  chosenId: number | null,
  { forNewServer = false } = {},
): {
  choices: Choices
  chosen: Node | undefined
} {
  const { t } = useTranslation('infrastructure')
  const [text, onSearch] = useState('')
  const query = useApiQuery(listNodes, { query: { 'filter[*]': text } })
  const byId = useApiQuery(
    listNodes,
    { query: { 'filter[id]': String(chosenId) } },
    { enabled: chosenId !== null },
  )
  const chosen = query.data?.data.find(({ id }) => id === chosenId) ?? byId.data?.data[0]

  function toOption(node: Node): Option {
    const facts = [
      node.location_short_code,
      node.simulated && t('nodes.simulated'),
      node.health.state === 'offline' && t('nodes.health.offline'),
      node.maintenance && t('maintenance.inMaintenance'),
      t('nodes.freeCapacity', {
        memory: formatBytes(freeOn(node, 'memory')),
        disk: formatBytes(freeOn(node, 'disk')),
      }),
    ]
    return {
      value: node.id,
      label: node.name,
      description: facts.filter(Boolean).join(' · '),
      disabled: forNewServer && Boolean(node.maintenance),
    }
  }

  const choices = choicesOf({ text, onSearch, query, toOption, chosen: chosen && toOption(chosen) })
  return { choices, chosen }
}
