import { listPlans, type Plan } from '@berth/contracts'
import { type Choices, formatBytes, useChoices } from '@berth/ui'
import type { SelectOption } from '@berth/ui/core'
import { useTranslation } from 'react-i18next'

export function usePlanChoices(chosen?: SelectOption<number>): { choices: Choices; plans: Plan[] } {
  const { t } = useTranslation('infrastructure')

  function toOption({ id, name, limits }: Plan): SelectOption<number> {
    const description = t('plans.sizes', {
      cpu: t('servers.vcpus', { count: limits.cpu }),
      memory: formatBytes(limits.memory),
      disk: formatBytes(limits.disk),
    })
    return { value: id, label: name, description }
  }

  const { choices, rows } = useChoices(listPlans, {
    request: (text) => ({ query: { 'filter[*]': text } }),
    toOption,
    chosen: [chosen],
  })
  return { choices, plans: rows }
}
