import type { Overview } from '@berth/contracts'
import { Card } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Steps } from '../node-setup/steps.tsx'
import { useNodeSteps } from '../node-setup/use-node-steps.ts'

/** The way from an empty panel to its first server. */
export function FirstSteps({ overview }: { overview: Overview }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const steps = useNodeSteps(overview.nodes)
  return (
    <Card title={t('firstSteps.title')} description={t('firstSteps.description')}>
      <Steps steps={steps} />
    </Card>
  )
}
