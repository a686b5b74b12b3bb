import { updateAddress } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { DialogForm, useForm } from '@berth/ui'
import { toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { AddressFields } from './address-fields.tsx'
import { BLANK, draftSchema, singleFrom } from './draft.ts'
import { DraftPreview } from './draft-preview.tsx'
import { type EntryDialogProps, paramsOf } from './entry-dialog.ts'

export function EditDialog({ entry, open, onClose }: EntryDialogProps): ReactNode {
  const { t } = useTranslation('ipam')
  const { address, cidr, gateway, mac_address: mac, server } = entry
  const update = useApiMutation(updateAddress)
  const form = useForm({
    schema: draftSchema,
    defaults: { ...BLANK, address, cidr: String(cidr), gateway, mac_address: mac ?? '' },
    followsDefaults: true,
    submit: (draft) => update.mutateAsync({ params: paramsOf(entry), body: singleFrom(draft) }),
    onSuccess: ({ data }) => {
      toast.success(t('address.saved', { address: data.address }))
      onClose()
    },
  })
  return (
    <DialogForm
      form={form}
      open={open}
      onClose={onClose}
      title={t('address.editTitle', { address })}
      description={server && t('address.editHint', { server: server.data.name })}
      submitLabel={t('address.save')}
    >
      <AddressFields form={form} />
      <DraftPreview draft={form.watch()} />
    </DialogForm>
  )
}
