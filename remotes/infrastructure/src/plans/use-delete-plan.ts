import { deletePlan, type Plan } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { useTranslation } from 'react-i18next'
import { useConfirmDeletion } from '../use-confirm-deletion.ts'

export function useDeletePlan(): (plan: Plan) => Promise<boolean> {
  const { t } = useTranslation('infrastructure')
  const confirmDeletion = useConfirmDeletion()
  const remove = useApiMutation(deletePlan)
  return ({ id, name, servers_count: count }) =>
    confirmDeletion({
      name,
      message: t('plans.delete.message', { count }),
      verb: t('plans.delete.verb'),
      action: () => remove.mutateAsync({ params: { plan: id } }),
    })
}
