import { reserveAddress, text } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { DialogForm, TextField, useForm } from '@berth/ui'
import { toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import * as v from 'valibot'
import { type EntryDialogProps, paramsOf } from './entry-dialog.ts'

/** Unlike the endpoint, which would take a blank note as the order to free the address. */
const schema = v.object({ note: text() })

export function ReserveDialog({ entry, open, onClose }: EntryDialogProps): ReactNode {
  const { t } = useTranslation('ipam')
  const { address, reserved_note: note } = entry
  const reserve = useApiMutation(reserveAddress)
  const form = useForm({
    schema,
    defaults: { note: note ?? '' },
    submit: (body) => reserve.mutateAsync({ params: paramsOf(entry), body }),
    onSuccess: () => {
      toast.success(t('address.reserved', { address }))
      onClose()
    },
  })
  return (
    <DialogForm
      form={form}
      open={open}
      onClose={onClose}
      title={t('address.reserveTitle', { address })}
      description={t('address.reserveHint')}
      submitLabel={t(note === null ? 'address.reserveSubmit' : 'address.saveNote')}
    >
      <TextField
        form={form}
        name="note"
        label={t('address.note')}
        placeholder={t('address.notePlaceholder')}
      />
    </DialogForm>
  )
}
