import { fadeIn, Spinner } from '@berth/ui/core'
import { css, keyframes } from 'goober'
import { type ReactNode, useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'

const SLOW_MS = 3000
const SLOW_ON_SLOW_CONNECTION_MS = 5000

const status = css`
  display: grid;
  justify-items: center;
  gap: 10px;
  padding: 56px 16px;
  color: var(--content-muted);
  text-align: center;
  animation: ${fadeIn} 150ms 100ms backwards;
`

/** A spinner that owns up when the wait gets long. */
export function Loading({ label }: { label?: string | undefined }): ReactNode {
  const { t } = useTranslation('ui')
  const [slow, setSlow] = useState(false)
  useEffect(() => {
    const { connection } = navigator as { connection?: { effectiveType?: string } }
    const wait = connection?.effectiveType?.endsWith('2g') ? SLOW_ON_SLOW_CONNECTION_MS : SLOW_MS
    const timer = setTimeout(() => setSlow(true), wait)
    return () => clearTimeout(timer)
  }, [])
  return (
    <div className={status} role="status" data-waiting>
      <Spinner size={20} />
      <p>{label ?? t('loading')}</p>
      {slow && <p>{t('slowLoading')}</p>}
    </div>
  )
}

const skeleton = css`
  display: inline-block;
  max-width: 100%;
  height: 0.8em;
  border-radius: var(--radius-small);
  background: var(--surface-hover);
  animation: ${keyframes`50% { opacity: 0.45; }`} 1.4s infinite;
`

/** Stands in for a line of text. */
export function Skeleton({ width = 96 }: { width?: number | string }): ReactNode {
  return <span className={skeleton} style={{ width }} data-waiting />
}
