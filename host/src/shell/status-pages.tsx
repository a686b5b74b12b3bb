import { NotFoundPage, Spinner, StatusPage } from '@berth/ui/core'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation, useNavigate, useNavigation, useRouteError } from 'react-router'
import { isUnder } from '../navigation/sidebar-model.ts'
import { PreviewBanner } from '../release/preview-banner.tsx'
import { RefreshButton } from '../release/refresh-offer.tsx'
import { isChunkGone } from '../remotes/script-failures.ts'
import { SectionError } from '../remotes/section-error.ts'

const loading = css`
  display: flex;
  align-items: center;
  justify-content: center;
  gap: 10px;
  min-height: 50dvh;
  color: var(--content-muted);
`

export function PageLoading(): ReactNode {
  const { t } = useTranslation()
  const here = useLocation()
  const { pathname } = useNavigation().location ?? here
  const area = isUnder('/admin', pathname) ? 'admin' : 'page'
  return (
    <div role="status" className={loading} data-waiting>
      <Spinner />
      {t(`loading.${pathname === '/' ? 'dashboard' : area}`)}
    </div>
  )
}

/** For a failure outside every section: in the shell itself, or on the way to the login page. */
export function ApplicationError(): ReactNode {
  const { t } = useTranslation()
  const error = useRouteError()
  const retry = useRetry()
  const isUnreachable = error instanceof SectionError
  const isOutdated = isUnreachable && isChunkGone(error.cause)
  return (
    <>
      <PreviewBanner />
      <StatusPage
        fullScreen
        title={isUnreachable ? undefined : t('errors.application')}
        message={t(
          isOutdated ? 'release.mayHelp' : isUnreachable ? 'errors.network' : 'errors.generic',
        )}
        onRetry={retry}
        action={isOutdated ? <RefreshButton variant="primary" /> : undefined}
      />
    </>
  )
}

export function NotFound(): ReactNode {
  return (
    <>
      <PreviewBanner />
      <NotFoundPage fullScreen />
    </>
  )
}

/** Going to the same place again runs the loaders that failed, and resets the error boundaries. */
export function useRetry(): () => void {
  const navigate = useNavigate()
  const location = useLocation()
  return () => void navigate(location, { replace: true })
}
