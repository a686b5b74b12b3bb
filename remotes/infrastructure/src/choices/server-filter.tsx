import { type AdminServer, listAdminServers } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { ListFilter, type ListState, useChoices } from '@berth/ui'
import type { SelectOption } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** Servers change often, and each change fetches these again. */
const OFFERED = 15

function toOption({ uuid_short, name, hostname }: AdminServer): SelectOption {
  return { value: uuid_short, label: name, description: hostname }
}

/** Narrows a list to one server, by its short id. */
export function ServerFilter({ list }: { list: ListState<'server'> }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const id = list.filters.server
  const byId = useApiQuery(
    listAdminServers,
    { query: { 'filter[*]': id ?? '', per_page: OFFERED } },
    { enabled: id !== undefined },
  )
  const { choices } = useChoices(listAdminServers, {
    request: (text) => ({ query: { 'filter[*]': text, per_page: OFFERED } }),
    toOption,
    chosen: [byId.data?.data.map(toOption).find(({ value }) => value === id)],
  })
  return <ListFilter list={list} name="server" label={t('fields.server')} {...choices} />
}
