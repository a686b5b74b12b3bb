import { type ConfirmOptions, confirm, toast } from '@berth/ui/core'
import { useTranslation } from 'react-i18next'

interface Deletion extends Pick<ConfirmOptions, 'message' | 'verb' | 'extra'> {
  name: string
  action: () => Promise<unknown>
}

/** The function asks first, and resolves to true once the thing is gone. */
export function useConfirmDeletion(): (deletion: Deletion) => Promise<boolean> {
  const { t } = useTranslation('infrastructure')
  return async ({ name, ...question }) => {
    const isGone = await confirm({ ...question, title: t('deleteTitle', { name }) })
    if (isGone) toast.success(t('deleted', { name }))
    return isGone
  }
}
