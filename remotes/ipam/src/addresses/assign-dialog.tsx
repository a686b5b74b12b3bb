import { id, listAdminServers, updateAddress } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { DialogForm, SelectField, useChoices, useForm } from '@berth/ui'
import { toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import * as v from 'valibot'
import { type EntryDialogProps, paramsOf } from './entry-dialog.ts'

/** Unlike the endpoint, which would take no server as the order to release the address. */
const schema = v.object({ server_id: id() })

export function AssignDialog({ entry, open, onClose }: EntryDialogProps): ReactNode {
  const { t } = useTranslation('ipam')
  const { address } = entry
  const { choices } = useChoices(listAdminServers, {
    request: (text) => ({
      query: { 'filter[*]': text, 'filter[reaches_pool_id]': entry.address_pool_id, sort: 'name' },
    }),
    toOption: ({ internal_id, name, hostname }) => ({
      value: internal_id,
      label: name,
      description: hostname,
    }),
  })

  const update = useApiMutation(updateAddress)
  const form = useForm({
    schema,
    defaults: { server_id: '' },
    submit: (body) => update.mutateAsync({ params: paramsOf(entry), body }),
    onSuccess: ({ data }) => {
      toast.success(t('assign.done', { address, server: data.server?.data.name }))
      onClose()
    },
  })
  return (
    <DialogForm
      form={form}
      open={open}
      onClose={onClose}
      title={t('assign.title', { address })}
      description={t('assign.hint')}
      submitLabel={t('assign.submit')}
    >
      <SelectField
        form={form}
        name="server_id"
        label={t('assign.server')}
        placeholder={t('assign.placeholder')}
        {...choices}
        emptyMessage={choices.emptyMessage ?? t('assign.noServers')}
      />
    </DialogForm>
  )
}
