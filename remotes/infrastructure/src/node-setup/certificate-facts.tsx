import type { NodeCertificate } from '@berth/contracts'
import { Badge, CopyBlock, formatDate, Inline, Properties, Stack } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Fingerprint } from '../nodes/fingerprint.tsx'

interface Props {
  certificate: NodeCertificate
  expired: boolean
}

export function CertificateFacts({ certificate, expired }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { subject, issuer, expires_at: expiry, fingerprint, trusted } = certificate
  return (
    <Stack>
      <Properties
        items={[
          { label: t('nodeSetup.certificate.subject'), value: subject || null },
          {
            label: t('nodeSetup.certificate.issuer'),
            value: (
              <Inline>
                {issuer}
                {trusted && <Badge tone="success">{t('nodes.test.trusted')}</Badge>}
              </Inline>
            ),
          },
          {
            label: t('nodeSetup.certificate.expiry'),
            value: expiry && (
              <Inline>
                {formatDate(expiry)}
                {expired && <Badge tone="warning">{t('nodeSetup.certificate.expired')}</Badge>}
              </Inline>
            ),
          },
          { label: t('nodes.fingerprint'), value: <Fingerprint value={fingerprint} /> },
        ]}
      />
      <Stack gap={8}>
        <p>{t('nodeSetup.certificate.compare')}</p>
        <CopyBlock shell text="pvenode cert info" label={t('nodeSetup.copyCommand')} />
      </Stack>
    </Stack>
  )
}
