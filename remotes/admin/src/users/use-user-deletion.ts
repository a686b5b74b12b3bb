import { deleteUser, type User } from '@berth/contracts'
import { useApiMutation, useCurrentUser } from '@berth/sdk'
import { confirm, toast } from '@berth/ui/core'
import { useTranslation } from 'react-i18next'

interface Deletion {
  disabledReason: string | undefined
  /** Asks first. Resolves to whether the user is gone. */
  run: () => Promise<boolean>
}

export function useUserDeletion(): (user: User) => Deletion {
  const { t } = useTranslation('admin')
  const self = useCurrentUser()
  const remove = useApiMutation(deleteUser)
  return ({ id, name, email, root_admin }) => ({
    disabledReason: email === self.email ? t('delete.self') : undefined,
    async run() {
      const deleted = await confirm({
        title: t('delete.title', { name }),
        message: t(root_admin ? 'delete.adminMessage' : 'delete.message', { email }),
        verb: t('delete.verb'),
        action: () => remove.mutateAsync({ params: { user: id } }),
      })
      if (deleted) toast.success(t('delete.done', { name }))
      return deleted
    },
  })
}
