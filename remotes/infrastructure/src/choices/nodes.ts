import { listNodes, type Node } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { type Choices, formatBytes, useChoices } from '@berth/ui'
import type { SelectOption } from '@berth/ui/core'
import { useTranslation } from 'react-i18next'
import { freeOn } from '../nodes/capacity.ts'

/** `forNewServer` disables the nodes that take none. */
export function useNodeChoices(
  chosenId: number | null,
  { forNewServer = false } = {},
): {
  choices: Choices
  chosen: Node | undefined
} {
  const { t } = useTranslation('infrastructure')
  const byId = useApiQuery(
    listNodes,
    { query: { 'filter[id]': String(chosenId) } },
    { enabled: chosenId !== null },
  )

  function toOption(node: Node): SelectOption<number> {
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

  const { choices, rows } = useChoices(listNodes, {
    request: (text) => ({ query: { 'filter[*]': text } }),
    toOption,
    chosen: byId.data?.data.map(toOption) ?? [],
  })
  return { choices, chosen: byId.data?.data[0] ?? rows.find(({ id }) => id === chosenId) }
}
