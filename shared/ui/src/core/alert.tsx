import type { IconData } from '@berth/sdk/declaration'
import { css } from 'goober'
import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Button } from './button.tsx'
import { Icon } from './icon.tsx'
import type { Tone } from './tokens.ts'

export const TONE_ICONS: Record<Tone, IconData> = {
  accent: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
  info: Info,
  neutral: Info,
}

const alert = css`
  display: flex;
  gap: 10px;
  padding: 12px 14px;
  border: 1px solid var(--tone-stroke);
  border-radius: var(--radius);
  background: var(--tone-surface);
  overflow-wrap: anywhere;
  & > svg { margin-top: 2px; color: var(--tone); }
  & > div { display: flex; flex: 1; flex-wrap: wrap; align-items: center; gap: 10px 16px; }
  & > div > :first-child { flex: 1 1 240px; align-self: start; }
  & > div > :empty { display: none; }
  & > span > button { margin: -5px -7px; }
  strong { display: block; color: var(--tone); }
  @media (min-width: 640px) { & > div > div + div { margin: -5px 0; } }
`

export interface AlertProps {
  tone: Tone
  title?: ReactNode
  icon?: IconData
  action?: ReactNode
  onDismiss?: () => void
  children?: ReactNode
}

export function Alert({ tone, title, icon, action, onDismiss, children }: AlertProps): ReactNode {
  const { t } = useTranslation('ui')
  return (
    <div className={alert} data-tone={tone} role={tone === 'danger' ? 'alert' : 'status'}>
      <Icon of={icon ?? TONE_ICONS[tone]} />
      <div>
        <div>
          {title && <strong>{title}</strong>}
          {children}
        </div>
        {action && <div>{action}</div>}
      </div>
      {onDismiss && (
        <Button
          variant="ghost"
          size="small"
          icon={X}
          aria-label={t('dismiss')}
          onClick={onDismiss}
        />
      )}
    </div>
  )
}

const errorLine = css`
  display: flex;
  gap: 6px;
  color: var(--content-danger);
  font-size: 13px;
  line-height: 18px;
  overflow-wrap: anywhere;
  svg { margin-top: 2px; }
`

export function ErrorLine({ id, children }: { id?: string; children: ReactNode }): ReactNode {
  return (
    <p id={id} className={errorLine} role="alert">
      <Icon of={CircleAlert} size={14} />
      {children}
    </p>
  )
}
