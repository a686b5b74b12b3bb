import type { Address } from '@berth/contracts'
import { Badge, type Column, Copyable, Mono, Muted, TextLink } from '@berth/ui'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { TONES } from './state.ts'

const stateCell = css`
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 2px 10px;
  overflow-wrap: anywhere;
  white-space: normal;
`

export function useAddressColumns(showPool: boolean): (Column<Address> | false)[] {
  const { t } = useTranslation('ipam')
  return [
    {
      header: t('address.address'),
      sort: 'address',
      cell: ({ address, cidr }) => (
        <Copyable text={address}>
          {address}
          <Muted>/{cidr}</Muted>
        </Copyable>
      ),
    },
    { header: t('address.state'), cell: (entry) => <State entry={entry} /> },
    showPool && {
      header: t('address.pool'),
      secondary: true,
      wrap: true,
      cell: ({ address_pool_id: id, address_pool_name: name }) => (
        <TextLink to={`/admin/ipam/${id}/addresses`}>{name}</TextLink>
      ),
    },
    {
      header: t('address.gateway'),
      secondary: true,
      cell: ({ gateway }) => <Mono>{gateway}</Mono>,
    },
    {
      header: t('address.mac'),
      secondary: true,
      cell: ({ mac_address: mac }) => (mac ? <Copyable text={mac} /> : <Muted />),
    },
  ]
}

/** The state, then the server or the note that explains it. */
function State({ entry }: { entry: Address }): ReactNode {
  const { t } = useTranslation('ipam')
  const { state } = entry
  const server = (entry.server ?? entry.former_server)?.data
  return (
    <div className={stateCell}>
      <Badge tone={TONES[state]} dot>
        {t(`address.states.${state}`)}
      </Badge>
      {server && <TextLink to={`/admin/servers/${server.uuid_short}`}>{server.name}</TextLink>}
      {state === 'releasing' && <Muted>{t('address.releasingHint')}</Muted>}
      {entry.reserved_note !== null && <Muted>{entry.reserved_note}</Muted>}
    </div>
  )
}
