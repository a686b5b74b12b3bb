import { type AddressEntry, type AdminServer, listNodeAddresses } from '@berth/contracts'
import { Badge, FieldFrame, Mono, Muted, Row, Rows, useChoices, useField } from '@berth/ui'
import { IconButton, Select } from '@berth/ui/core'
import { Globe, Star, X } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { addressOption } from '../choices/free-addresses.ts'
import type { HardwareFormModel } from './hardware-values.ts'
import { useOthersChanges } from './use-others-changes.ts'

interface Props {
  form: HardwareFormModel
  server: AdminServer
}

/** The addresses that the server is to have, in order, and a search for more. */
export function AddressList({ form, server }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const field = useField({ form, name: 'address_ids', label: t('server.addresses.add') })
  const { choices, rows } = useChoices(listNodeAddresses, {
    request: (text) => ({
      params: { node: server.node_id },
      query: { 'filter[available_to]': server.internal_id, 'filter[*]': text },
    }),
    toOption: addressOption,
  })
  // Neither a later search nor a later reply need contain what is in the list.
  const [remembered, remember] = useState<AddressEntry[]>([])
  const { ipv4, ipv6 } = server.limits.addresses
  const known = [...ipv4, ...ipv6, ...rows, ...remembered]
  const entryOf = (id: unknown): AddressEntry[] =>
    known.filter((entry) => entry.id === Number(id)).slice(0, 1)
  const chosen = form.watch('address_ids').flatMap(entryOf)
  useOthersChanges(
    [...ipv4, ...ipv6].map(({ id }) => id),
    form.watch('address_ids').map(Number),
    field.setValue,
  )

  function choose(entries: AddressEntry[]): void {
    remember(entries)
    const byFamily = entries.toSorted((a, b) => a.type.localeCompare(b.type))
    field.setValue(byFamily.map(({ id }) => id))
    // The button that was pressed is about to go.
    document.getElementById(field.control.id)?.focus()
  }

  function row(entry: AddressEntry): ReactNode {
    const { id, type, address, cidr, gateway } = entry
    const others = chosen.filter((other) => other !== entry)
    const isPrimary = chosen.find((other) => other.type === type) === entry
    return (
      <Row
        key={id}
        icon={Globe}
        name={<Mono>{`${address}/${cidr}`}</Mono>}
        badge={isPrimary && <Badge tone="accent">{t('server.addresses.primary')}</Badge>}
        detail={`${t('servers.gateway')} ${gateway}`}
      >
        {!isPrimary && (
          <IconButton
            size="small"
            icon={Star}
            label={t('server.addresses.makePrimary', { address })}
            onClick={() => choose([entry, ...others])}
          />
        )}
        <IconButton
          size="small"
          icon={X}
          label={t('server.addresses.remove', { address })}
          onClick={() => choose(others)}
        />
      </Row>
    )
  }

  const { options, ...search } = choices
  return (
    <>
      {chosen.length > 0 ? (
        <Rows label={t('servers.addresses')}>{chosen.map(row)}</Rows>
      ) : (
        <Muted>{t('server.addresses.none')}</Muted>
      )}
      <FieldFrame field={field}>
        <Select
          {...field.control}
          {...search}
          placeholder={t('server.addresses.search')}
          options={options
            .filter(({ value }) => !chosen.some(({ id }) => id === value))
            .map((option) => ({ ...option, value: String(option.value) }))}
          value={[]}
          onChange={([id]) => choose([...chosen, ...entryOf(id)])}
        />
      </FieldFrame>
    </>
  )
}
