import { errorMessage } from '@berth/sdk'
import { NotFoundPage, Spinner, StatusPage } from '@berth/ui/core'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation, useNavigate, useNavigation, useRouteError } from 'react-router'
import { useFirstContent } from '../first-content.ts'
import { isUnder } from '../navigation/sidebar-model.ts'
import { SectionError } from '../remotes/lazy-page.tsx'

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
    <div role="status" className={loading}>
      <Spinner />
      {t(`loading.${pathname === '/' ? 'dashboard' : area}`)}
    </div>
  )
}

/** Stands in for one page or layout that failed to load or to render. */
export function PageError(): ReactNode {
  const error = useRouteError()
  useFirstContent()
  return <StatusPage message={errorMessage(error)} onRetry={useRetry()} />
}

/** For a failure outside every section: in the shell itself, or on the way to the login page. */
export function ApplicationError(): ReactNode {
  const { t } = useTranslation()
  const isUnreachable = useRouteError() instanceof SectionError
  return (
    <StatusPage
      fullScreen
      title={isUnreachable ? undefined : t('errors.application')}
      message={t(isUnreachable ? 'errors.network' : 'errors.generic')}
      onRetry={useRetry()}
    />
  )
}

export function NotFound(): ReactNode {
  return <NotFoundPage fullScreen />
}

/** Going to the same place again runs the loaders that failed, and resets the error boundaries. */
function useRetry(): () => void {
  const navigate = useNavigate()
  const location = useLocation()
  return () => void navigate(location, { replace: true })
}
