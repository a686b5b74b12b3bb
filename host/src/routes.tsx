import type { SET_PASSWORD_PAGE, SWITCH_ACCOUNT_PAGE } from '@berth/contracts'
import { SpinnerOverlay } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { Navigate, Outlet, replace, type RouteObject } from 'react-router'
import { boot, SIGN_ON_PATH } from './boot.ts'
import { useBrandedPage } from './branding/branded-page.ts'
import { lazyPage } from './remotes/lazy-page.tsx'
import { remoteRoutes } from './remotes/remote-routes.tsx'
import { AuthGate } from './session/auth-gate.tsx'
import { FORGOT_PASSWORD_PATH, LOGIN_PATH, returnPath } from './session/return-path.ts'
import { isSignedIn } from './session/session.ts'
import { ProgressBar } from './shell/progress-bar.tsx'
import { Shell } from './shell/shell.tsx'
import { ApplicationError, NotFound } from './shell/status-pages.tsx'
import { withAttempts } from './with-attempts.ts'

// The compiler checks these against the contracts, whose schemas stay out of the first load.
const SET_PASSWORD_PATH: typeof SET_PASSWORD_PAGE = '/auth/set-password'
const SWITCH_ACCOUNT_PATH: typeof SWITCH_ACCOUNT_PAGE = '/auth/switch-account'

export function createRoutes(): RouteObject[] {
  const adminGate = { path: '/admin/*', element: <Navigate to="/" replace /> }
  const guarded = [
    { Component: Shell, children: remoteRoutes },
    ...(boot.user?.root_admin ? [] : [adminGate]),
    { path: '*', Component: NotFound },
  ]
  return [
    {
      Component: Root,
      ErrorBoundary: ApplicationError,
      children: [loginRoute(), ...linkRoutes(), { Component: AuthGate, children: guarded }],
    },
  ]
}

function loginRoute(): RouteObject {
  const page = lazyPage(() =>
    withAttempts(() => import(/* webpackChunkName: "login" */ './login/login-page.tsx')),
  )
  return {
    ...page,
    path: LOGIN_PATH,
    loader: (visit) => (isSignedIn() ? replace(returnPath(visit.request.url)) : page.loader(visit)),
    hydrateFallbackElement: <SpinnerOverlay />,
  }
}

/** Open to signed-in users too: a link from a mail or from billing may be opened in any browser. */
function linkRoutes(): RouteObject[] {
  const pages = {
    [FORGOT_PASSWORD_PATH]: () =>
      import(/* webpackChunkName: "password" */ './password/forgot-password-page.tsx'),
    [SET_PASSWORD_PATH]: () =>
      import(/* webpackChunkName: "password" */ './password/set-password-page.tsx'),
    [SIGN_ON_PATH]: () => import(/* webpackChunkName: "sign-on" */ './sign-on/void-link-page.tsx'),
    [SWITCH_ACCOUNT_PATH]: () =>
      import(/* webpackChunkName: "sign-on" */ './sign-on/switch-account-page.tsx'),
  }
  return Object.entries(pages).map(([path, load]) => ({
    ...lazyPage(() => withAttempts(load)),
    path,
    hydrateFallbackElement: <SpinnerOverlay />,
  }))
}

function Root(): ReactNode {
  useBrandedPage()
  return (
    <>
      <ProgressBar />
      <Outlet />
    </>
  )
}
