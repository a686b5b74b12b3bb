import type { ApiToken } from '@berth/contracts'
import { Badge, type Column, Muted, NameCell, TextLink, Time } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export function useTokenColumns(): Column<ApiToken>[] {
  const { t } = useTranslation('admin', { keyPrefix: 'tokens' })
  const timeOrNever = (value: string | null, absolute = false): ReactNode =>
    value ? <Time value={value} absolute={absolute} /> : <Muted>{t('never')}</Muted>
  return [
    {
      header: t('name'),
      sort: 'name',
      cell: ({ name, read_only, expired }) => (
        <NameCell
          name={name}
          detail={t(read_only ? 'readOnly' : 'full')}
          badge={expired && <Badge tone="danger">{t('expired')}</Badge>}
        />
      ),
    },
    {
      header: t('creator'),
      secondary: true,
      wrap: true,
      cell: ({ creator }) => <TextLink to={`/admin/users/${creator.id}`}>{creator.name}</TextLink>,
    },
    {
      header: t('created'),
      sort: 'created_at',
      secondary: true,
      cell: (token) => <Time value={token.created_at} />,
    },
    {
      header: t('lastUsed'),
      sort: 'last_used_at',
      cell: (token) => timeOrNever(token.last_used_at),
    },
    {
      header: t('expires'),
      sort: 'expires_at',
      secondary: true,
      cell: (token) => timeOrNever(token.expires_at, true),
    },
  ]
}
