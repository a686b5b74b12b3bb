import { listAdminServers } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { ListFilter, type ListState } from '@berth/ui'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'

/** Servers change often, and each change fetches these again. */
const OFFERED = 15

/** Narrows a list to one server, by its short id. */
export function ServerFilter({ list }: { list: ListState<'server'> }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const [text, onSearch] = useState('')
  const id = list.filters.server
  const found = useApiQuery(listAdminServers, { query: { 'filter[*]': text, per_page: OFFERED } })
  const chosen = useApiQuery(
    listAdminServers,
    { query: { 'filter[*]': id, per_page: OFFERED } },
    { enabled: id !== undefined },
  )
  const first = text === '' ? chosen.data?.data.filter((row) => row.uuid_short === id) : undefined
  const rest = found.data?.data.filter((row) => row.uuid !== first?.[0]?.uuid)
  return (
    <ListFilter
      list={list}
      name="server"
      label={t('fields.server')}
      loading={found.isPending}
      onSearch={onSearch}
      options={[...(first ?? []), ...(rest ?? [])].map((server) => ({
        value: server.uuid_short,
        label: server.name,
        description: server.hostname,
      }))}
    />
  )
}
