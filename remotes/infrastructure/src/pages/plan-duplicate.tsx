import type { ReactNode } from 'react'
import { PlanPanel } from '../plans/plan-panel.tsx'
import { WithPlan } from '../plans/with-plan.tsx'

export default function DuplicatePlanPage(): ReactNode {
  return <WithPlan>{(plan) => <PlanPanel original={plan} />}</WithPlan>
}
