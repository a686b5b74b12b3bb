import { getPlan, type Plan } from '@berth/contracts'
import { PanelItem } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** For a side panel about the plan in the path. */
export function WithPlan({ children }: { children: (plan: Plan) => ReactNode }): ReactNode {
  const { t } = useTranslation('infrastructure')
  return (
    <PanelItem
      param="plan"
      endpoint={getPlan}
      request={(plan) => ({ params: { plan } })}
      missing={t('plans.missing')}
    >
      {({ data }) => children(data)}
    </PanelItem>
  )
}
