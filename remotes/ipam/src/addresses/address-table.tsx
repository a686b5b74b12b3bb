import { ADDRESS_STATES, type Address, type Page } from '@berth/contracts'
import { ListFilter, type ListState, type QueryResult, QueryTable, useListState } from '@berth/ui'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { AssignDialog } from './assign-dialog.tsx'
import { useAddressColumns } from './columns.tsx'
import { EditDialog } from './edit-dialog.tsx'
import type { DialogKind } from './entry-dialog.ts'
import { ReserveDialog } from './reserve-dialog.tsx'
import { useAddressMenu } from './use-address-menu.ts'

const DIALOGS = { assign: AssignDialog, edit: EditDialog, reserve: ReserveDialog }

type AddressList = ListState<'type' | 'state' | 'within'>

export function useAddressList(): AddressList {
  return useListState({ filters: ['type', 'state', 'within'], sort: 'address' })
}

interface Props {
  query: QueryResult<Page<Address>>
  list: AddressList
  empty: ReactNode
  showPool?: boolean
}

export function AddressTable({ showPool = false, ...table }: Props): ReactNode {
  const { t } = useTranslation('ipam')
  // The entry outlasts `open`, so that the dialog keeps its text while it fades.
  const [dialog, setDialog] = useState<{ kind: DialogKind; entry: Address; open: boolean }>()
  const Dialog = dialog && DIALOGS[dialog.kind]
  const listed = table.query.data?.data.find(({ id }) => id === dialog?.entry.id)
  const columns = useAddressColumns(showPool)
  const menuOf = useAddressMenu((kind, entry) => setDialog({ kind, entry, open: true }))
  const types = ['ipv4', 'ipv6'].map((value) => ({ value, label: t(`address.types.${value}`) }))
  const states = ADDRESS_STATES.map((value) => ({ value, label: t(`address.states.${value}`) }))
  return (
    <>
      <QueryTable
        {...table}
        label={t('addresses.title')}
        searchLabel={t('addresses.search')}
        columns={columns}
        rowKey={(entry) => entry.id}
        rowName={(entry) => entry.address}
        rowMenu={menuOf}
        filters={
          <>
            <ListFilter list={table.list} name="type" label={t('address.type')} options={types} />
            <ListFilter
              list={table.list}
              name="state"
              label={t('address.state')}
              options={states}
            />
          </>
        }
      />
      {Dialog && (
        <Dialog
          key={dialog.entry.id}
          entry={listed ?? dialog.entry}
          open={dialog.open}
          onClose={() => setDialog({ ...dialog, open: false })}
        />
      )}
    </>
  )
}
