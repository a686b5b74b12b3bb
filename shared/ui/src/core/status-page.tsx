import type { IconData } from '@berth/sdk/declaration'
import { css } from 'goober'
import { ArrowLeft, Compass, RotateCw, TriangleAlert } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Button } from './button.tsx'
import { cx, fadeIn } from './classes.ts'
import { useDocumentTitle } from './document-title.ts'
import { Icon } from './icon.tsx'
import type { Tone } from './tokens.ts'

/** A centred icon in ripples, a heading, a sentence and an action. */
export const noticeClass = css`
  display: grid;
  place-content: center;
  justify-items: center;
  gap: 6px;
  padding: 56px 20px 48px;
  text-align: center;
  text-wrap: balance;
  overflow-wrap: anywhere;
  animation: ${fadeIn} 150ms;
  & > svg {
    box-sizing: content-box;
    margin-bottom: 24px;
    padding: 12px;
    border-radius: 50%;
    outline: 1px solid var(--stroke-subtle);
    outline-offset: 15px;
    background: var(--tone-surface);
    color: var(--tone);
    box-shadow: 0 0 0 7px color-mix(in srgb, var(--tone-surface) 45%, transparent);
  }
  & > p { max-width: 380px; margin-bottom: 12px; color: var(--content-muted); }
`

const page = css`
  h1 { font-size: 24px; line-height: 32px; letter-spacing: -0.02em; }
`

export interface StatusPageProps {
  title?: string
  message?: ReactNode
  icon?: IconData
  tone?: Tone
  /** Offers Retry instead of Go Back. */
  onRetry?: () => void
  /** Replaces the button. */
  action?: ReactNode
  fullScreen?: boolean
}

export function StatusPage(props: StatusPageProps): ReactNode {
  const { t } = useTranslation('ui')
  const { title = t('somethingWentWrong'), icon = TriangleAlert, onRetry } = props
  useDocumentTitle(title)
  return (
    <div
      className={cx(noticeClass, page)}
      style={{ minHeight: props.fullScreen ? '100dvh' : '60dvh' }}
      data-tone={props.tone ?? (props.icon ? 'accent' : 'danger')}
    >
      <Icon of={icon} size={24} />
      <h1>{title}</h1>
      <p>{props.message}</p>
      {props.action ?? (
        <Button icon={onRetry ? RotateCw : ArrowLeft} onClick={() => (onRetry ?? goBack)()}>
          {t(onRetry ? 'retry' : 'goBack')}
        </Button>
      )}
    </div>
  )
}

export function NotFoundPage(props: Pick<StatusPageProps, 'fullScreen'>): ReactNode {
  const { t } = useTranslation('ui', { keyPrefix: 'notFound' })
  return <StatusPage {...props} icon={Compass} title={t('title')} message={t('message')} />
}

function goBack(): void {
  if (history.length > 1) history.back()
  else location.assign('/')
}
