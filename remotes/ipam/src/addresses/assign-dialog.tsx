import { getAddressPool, id, listAdminServers, updateAddress } from '@berth/contracts'
import { errorMessage, useApiMutation, useApiQuery } from '@berth/sdk'
import { DialogForm, SelectField, useForm } from '@berth/ui'
import { toast } from '@berth/ui/core'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import * as v from 'valibot'
import { type EntryDialogProps, paramsOf } from './entry-dialog.ts'

/** Unlike the endpoint, which would take no server as the order to release the address. */
const schema = v.object({ server_id: id() })

export function AssignDialog({ entry, open, onClose }: EntryDialogProps): ReactNode {
  const { t } = useTranslation('ipam')
  const { address } = entry
  const [search, setSearch] = useState('')
  const pool = useApiQuery(getAddressPool, { params: { pool: entry.address_pool_id } })
  const nodeIds = pool.data?.data.node_ids ?? []
  const onlyNode = nodeIds.length === 1 ? nodeIds[0] : undefined
  const servers = useApiQuery(
    listAdminServers,
    { query: { 'filter[*]': search, 'filter[node_id]': onlyNode, sort: 'name' } },
    { enabled: open && pool.isSuccess },
  )
  const failure = pool.error ?? servers.error
  const options = (servers.data?.data ?? []).map(({ internal_id, name, hostname, node_id }) => {
    const disabled = !nodeIds.includes(node_id)
    const description = disabled ? t('assign.otherNode') : hostname
    return { value: internal_id, label: name, description, disabled }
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
        options={options}
        loading={servers.isPending && !failure}
        emptyMessage={failure ? errorMessage(failure) : t('assign.noServers')}
        onSearch={(text) => setSearch(text.trim())}
      />
    </DialogForm>
  )
}
