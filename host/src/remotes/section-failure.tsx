import { errorMessage } from '@berth/sdk'
import type { PinnedRemote } from '@berth/sdk/boot'
import { Button, StatusPage } from '@berth/ui/core'
import { css } from 'goober'
import { Unplug } from 'lucide'
import { type ReactNode, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import { useRouteError } from 'react-router'
import { useFirstContent } from '../first-content.ts'
import { RefreshButton } from '../release/refresh-offer.tsx'
import { useOtherRelease } from '../release/use-other-release.ts'
import { useRetry } from '../shell/status-pages.tsx'
import { reportFailure } from './reports.ts'
import { SectionRefusal } from './section-error.ts'

const paragraph = css`
  display: block;
  margin-top: 12px;
  white-space: pre-line;
  &[lang] {
    padding: 10px 14px;
    border: 1px solid var(--stroke-default);
    border-radius: var(--radius);
    background: var(--surface-sunken);
    color: var(--content-default);
    font-size: 13px;
    text-align: left;
  }
`

/** Stands in for one page or layout that failed to load or to render. `route` is its pattern. */
export function SectionFailure({ pin, route }: { pin: PinnedRemote; route: string }): ReactNode {
  const { t } = useTranslation()
  const error = useRouteError()
  const retry = useRetry()
  const isOutdated = useOtherRelease({ askNow: true }) !== null
  useFirstContent()
  useEffect(() => reportFailure(pin, route, error), [pin, route, error])

  const isRefused = error instanceof SectionRefusal
  const message = (
    <>
      {errorMessage(error)}
      {pin.refusal && (
        <span className={paragraph} lang="en">
          {pin.refusal}
        </span>
      )}
      {isOutdated && <span className={paragraph}>{t('release.mayHelp')}</span>}
    </>
  )
  const actions = (
    <div style={{ display: 'flex', gap: 8 }}>
      <RefreshButton variant="primary" />
      {!isRefused && <Button onClick={retry}>{t('ui:retry')}</Button>}
    </div>
  )
  return (
    <StatusPage
      {...(isRefused
        ? { title: t('errors.sectionUnavailable'), icon: Unplug, tone: 'warning' }
        : { onRetry: retry })}
      message={message}
      action={isOutdated ? actions : undefined}
    />
  )
}
