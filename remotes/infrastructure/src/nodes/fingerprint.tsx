import { Copyable } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** Breaks only after each eight pairs, or in a host key's middle, so that it can be compared by eye. */
export function Fingerprint({ value }: { value: string }): ReactNode {
  const { t } = useTranslation('infrastructure')
  return (
    <Copyable text={value} label={t('nodes.copyFingerprint')}>
      {value.match(value.startsWith('SHA256:') ? /.{1,25}/g : /.{1,24}/g)?.map((part, index) => (
        <span key={index} style={{ display: 'inline-block', fontSize: 12 }}>
          {part}
        </span>
      ))}
    </Copyable>
  )
}
