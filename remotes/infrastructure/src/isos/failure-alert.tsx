import type { Iso } from '@berth/contracts'
import { Inline, Mono } from '@berth/ui'
import { Alert, Button } from '@berth/ui/core'
import { RotateCw } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useIsoActions } from './use-iso-actions.tsx'

/** Nothing unless the ISO's download has failed. */
export function FailureAlert({ iso }: { iso: Iso }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { retry, remove } = useIsoActions()
  const { failure, detail } = iso.download ?? {}
  if (!failure || failure === 'cancelled') return null
  return (
    <Alert
      tone="danger"
      title={t('isos.failure.title', { name: iso.name })}
      action={
        <Inline>
          <Button size="small" icon={RotateCw} onClick={() => void retry(iso)}>
            {t('isos.retry')}
          </Button>
          <Button size="small" onClick={() => void remove(iso)}>
            {t('delete')}
          </Button>
        </Inline>
      }
    >
      <p>{t([`isos.failure.${failure}`, 'isos.failure.other'])}</p>
      {detail && <Mono>{detail}</Mono>}
    </Alert>
  )
}
