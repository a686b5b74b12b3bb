import { deleteLocation, type Location } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { useTranslation } from 'react-i18next'
import { useConfirmDeletion } from '../use-confirm-deletion.ts'

export function useDeleteLocation(): (location: Location) => Promise<boolean> {
  const { t } = useTranslation('infrastructure')
  const confirmDeletion = useConfirmDeletion()
  const remove = useApiMutation(deleteLocation)
  return ({ id, short_code: name }) =>
    confirmDeletion({
      name,
      message: t('locations.delete.message'),
      verb: t('locations.delete.verb'),
      action: () => remove.mutateAsync({ params: { location: id } }),
    })
}
