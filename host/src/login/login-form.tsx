import { login } from '@berth/contracts'
import { ApiError, callApi } from '@berth/sdk'
import { FormProblems, PasswordField, Stack, TextField, TextLink, useForm } from '@berth/ui'
import { Alert, Button } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useSearchParams } from 'react-router'
import { FORGOT_PASSWORD_PATH } from '../session/return-path.ts'
import { logOut, useSession } from '../session/session.ts'
import { useLoginSteps } from './steps.ts'

export function LoginForm(): ReactNode {
  const { t } = useTranslation(undefined, { keyPrefix: 'login' })
  const steps = useLoginSteps()
  const form = useForm({
    schema: login.body,
    submit: (body) => callApi(login, { body }).catch(blamePassword),
    onSuccess: ({ two_factor }) => (two_factor ? steps.askForCode() : steps.enter()),
  })
  return (
    <form noValidate onSubmit={form.submit}>
      <Stack gap={18}>
        <SessionNotice />
        <FormProblems form={form} />
        <TextField
          form={form}
          name="email"
          type="email"
          label={t('email')}
          autoComplete="username"
          autoFocus
        />
        <PasswordField
          form={form}
          name="password"
          label={t('password')}
          autoComplete="current-password"
        />
        <Button
          type="submit"
          variant="primary"
          pending={form.pending || steps.isEntering}
          style={{ height: 40, marginTop: 6 }}
        >
          {t('submit')}
        </Button>
        <p style={{ textAlign: 'center' }}>
          <TextLink to={FORGOT_PASSWORD_PATH}>{t('forgot')}</TextLink>
        </p>
      </Stack>
    </form>
  )
}

/** The API names the e-mail. With the focus sent there, the next try would be typed into it, in clear. */
function blamePassword(error: unknown): never {
  const password = error instanceof ApiError && error.fieldErrors.email
  throw password ? new ApiError(422, error.message, { fieldErrors: { password } }) : error
}

/** Why the user is here, when it was not their choice. */
function SessionNotice(): ReactNode {
  const { t } = useTranslation(undefined, { keyPrefix: 'login' })
  const [search] = useSearchParams()
  if (useSession() === 'logout-failed') {
    const again = (
      <Button size="small" onClick={logOut}>
        {t('logOutAgain')}
      </Button>
    )
    return (
      <Alert tone="warning" action={again}>
        {t('logoutFailed')}
      </Alert>
    )
  }
  if (search.get('reason') === 'late') return <Alert tone="info">{t('late')}</Alert>
  return search.get('reason') === 'expired' && <Alert tone="info">{t('expired')}</Alert>
}
