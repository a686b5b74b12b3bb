import type { Server } from '@berth/contracts'
import { Badge, Copyable, Inline, Muted, Properties, Row, Rows } from '@berth/ui'
import { Globe } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { PrefixedAddress } from '../server/facts.tsx'
import { Setting } from '../setting.tsx'

export function Addresses({ server: { limits } }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers')
  const { addresses, mac_address: mac } = limits
  const families = ['ipv4', 'ipv6'] as const
  const rows = families.flatMap((family) =>
    addresses[family].map(({ id, address, cidr, gateway }, index, { length }) => (
      <Row
        key={id}
        icon={Globe}
        name={<PrefixedAddress address={address} cidr={cidr} />}
        badge={index === 0 && length > 1 && <Badge>{t('network.primary')}</Badge>}
        detail={
          <Inline gap={6}>
            {t('settings.addresses.gateway')}
            <Copyable text={gateway} />
          </Inline>
        }
      >
        <Muted>{t(`network.${family}`)}</Muted>
      </Row>
    )),
  )
  return (
    <Setting area="settings" name="addresses">
      {rows.length === 0 ? (
        <Muted>{t('connect.noAddress')}</Muted>
      ) : (
        <Rows label={t('settings.addresses.title')}>{rows}</Rows>
      )}
      <Properties items={[{ label: t('network.mac'), value: mac && <Copyable text={mac} /> }]} />
    </Setting>
  )
}
