import { Alert, Button, type ButtonProps, fadeIn } from '@berth/ui/core'
import { css } from 'goober'
import { RotateCw } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useOtherRelease } from './use-other-release.ts'

// Where there is room it floats, so that nothing moves under the pointer when it arrives.
const floating = css`
  position: absolute;
  top: calc(100% + 8px);
  left: 50%;
  width: max-content;
  max-width: calc(100% - 24px);
  transform: translateX(-50%);
  && > div {
    align-items: center;
    border-color: var(--stroke-default);
    background: var(--surface-overlay);
    box-shadow: var(--shadow-overlay);
    animation: ${fadeIn} 150ms;
  }
  && > div > svg {
    margin: 0;
  }
  && > div > span {
    display: flex;
  }
  && > div > div {
    flex-wrap: nowrap;
    column-gap: 10px;
  }
  && > div > div > :first-child {
    flex-basis: auto;
  }
  && > div > div > :last-child {
    flex: none;
    margin-block: -5px;
  }
  /* Here it would cover the page's title, and at the bottom a form's buttons. */
  @media (max-width: 1099px) {
    position: static;
    width: auto;
    max-width: none;
    transform: none;
    && > div {
      padding-inline: var(--gutter);
      border-width: 0 0 1px;
      border-radius: 0;
      box-shadow: none;
    }
  }
`

/** Never reloads by itself: the tab may hold a form or a console. */
export function RefreshOffer({ onDismissed }: { onDismissed: () => void }): ReactNode {
  const { t } = useTranslation()
  const release = useOtherRelease()
  const [dismissed, setDismissed] = useState<string | null>(null)
  // After a rollback, the same release is news again.
  if (release === null && dismissed !== null) setDismissed(null)
  function dismiss(): void {
    setDismissed(release)
    onDismissed()
  }
  return (
    <div className={floating} aria-live="polite">
      {release !== null && release !== dismissed && (
        <Alert tone="accent" action={<RefreshButton size="small" />} onDismiss={dismiss}>
          {t('release.changed')}
        </Alert>
      )}
    </div>
  )
}

export function RefreshButton(props: Pick<ButtonProps, 'size' | 'variant'>): ReactNode {
  const { t } = useTranslation()
  return (
    <Button {...props} icon={RotateCw} onClick={() => location.reload()}>
      {t('release.refresh')}
    </Button>
  )
}
