import type { User } from '@berth/contracts'
import { Card, Copyable, Muted, Properties, Time } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useOutletContext } from 'react-router'
import { PasswordCard } from '../users/password-card.tsx'
import { ServersLink } from '../users/servers-link.tsx'
import { TwoFactorBadge } from '../users/two-factor-badge.tsx'
import { UnconfirmedEmail } from '../users/unconfirmed-email.tsx'

export default function UserOverviewPage(): ReactNode {
  const { t } = useTranslation('admin')
  const user = useOutletContext<User>()
  return (
    <>
      <UnconfirmedEmail user={user} />
      <Card title={t('user.account')}>
        <Properties
          items={[
            { label: t('user.email'), value: <Copyable text={user.email} /> },
            {
              label: t('user.verified'),
              value: user.email_verified_at ? (
                <Time value={user.email_verified_at} absolute />
              ) : (
                <Muted>{t('user.unverified')}</Muted>
              ),
            },
            { label: t('user.role'), value: t(user.root_admin ? 'user.admin' : 'user.customer') },
            { label: t('twoFactor.column'), value: <TwoFactorBadge user={user} /> },
            { label: t('user.servers'), value: <ServersLink user={user} /> },
            { label: t('user.id'), value: <Copyable text={String(user.id)} /> },
            { label: t('user.created'), value: <Time value={user.created_at} absolute /> },
          ]}
        />
      </Card>
      <PasswordCard key={`${user.email} ${user.has_password}`} user={user} />
    </>
  )
}
