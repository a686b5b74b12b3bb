import { listBootDevices, setBootOrder } from '@berth/contracts'
import { errorMessage, useApiMutation, useApiQuery } from '@berth/sdk'
import { Button, toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useReadOnlyReason } from '../server/use-read-only-reason.ts'
import { bootOrderOf } from './arrangement.ts'

/** Puts the drive of a mounted ISO first, and keeps the order of the rest. */
export function BootFromIso({ server, name }: { server: string; name: string }): ReactNode {
  const { t } = useTranslation('servers', { keyPrefix: 'settings.isos.boot' })
  const readOnly = useReadOnlyReason()
  const change = useApiMutation(setBootOrder)
  const devices = useApiQuery(listBootDevices, { params: { server } }).data?.data ?? []
  const [drive, namesake] = devices.filter(({ iso_name }) => iso_name === name)
  if (!drive || namesake) return null

  const present = bootOrderOf(devices)
  const order = [drive.id, ...present.filter((id) => id !== drive.id)]
  function save(): void {
    change.mutate(
      { params: { server }, body: { order } },
      {
        onSuccess: () => toast.success(t('done', { name })),
        onError: (error) => toast.error(t('failed'), { description: errorMessage(error) }),
      },
    )
  }

  return (
    <Button
      size="small"
      disabledReason={readOnly ?? (present[0] === drive.id ? t('isFirst') : undefined)}
      pending={change.isPending}
      onClick={save}
    >
      {t('verb')}
    </Button>
  )
}
