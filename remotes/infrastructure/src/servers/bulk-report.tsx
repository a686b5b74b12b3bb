import type { AdminServer, BulkAction } from '@berth/contracts'
import { TextLink } from '@berth/ui'
import { Alert } from '@berth/ui/core'
import { css } from 'goober'
import { type ReactNode, useEffect, useRef } from 'react'
import { useTranslation } from 'react-i18next'

const report = css`
  outline: none;
  scroll-margin-top: 80px;
  ul { display: grid; gap: 2px; margin-top: 4px; }
`

export interface BulkResult {
  action: BulkAction
  accepted: number
  refused: { server: AdminServer; reason: string }[]
}

interface Props {
  result: BulkResult
  onDismiss: () => void
}

export function BulkReport({ result, onDismiss }: Props): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'bulk' })
  const { action, accepted, refused } = result
  const root = useRef<HTMLDivElement>(null)
  // The button that asked may be gone with the selection, and the list scrolled far past this.
  useEffect(() => {
    const frame = requestAnimationFrame(() => root.current?.focus())
    return () => cancelAnimationFrame(frame)
  }, [result])

  const total = accepted + refused.length
  return (
    <div ref={root} className={report} tabIndex={-1}>
      <Alert
        tone={refused.length === 0 ? 'success' : 'warning'}
        title={t('accepted', { action: t(`${action}.verb`), accepted, count: total })}
        onDismiss={onDismiss}
      >
        {refused.length > 0 && (
          <>
            {t('refused', { count: refused.length })}
            <ul>
              {refused.map(({ server, reason }) => (
                <li key={server.uuid}>
                  <TextLink to={`/admin/servers/${server.uuid_short}`}>{server.name}</TextLink>:{' '}
                  {reason}
                </li>
              ))}
            </ul>
          </>
        )}
      </Alert>
    </div>
  )
}
