import type { LooseAddress } from '@berth/contracts'
import { Mono } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** Each address that a VM uses but its server lacks, with the reason. */
export function LooseAddresses({ addresses }: { addresses: LooseAddress[] }): ReactNode {
  const { t } = useTranslation('infrastructure')
  if (addresses.length === 0) return null
  return (
    <ul>
      {addresses.map(({ address, reason, detail }) => (
        <li key={address}>
          <Mono>{address}</Mono> {t(`adoption.loose.${reason}`, reason, { detail })}
        </li>
      ))}
    </ul>
  )
}
