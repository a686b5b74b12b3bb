import type { NodeCertificate } from '@berth/contracts'
import { confirm } from '@berth/ui/core'
import { useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { CertificateFacts } from './certificate-facts.tsx'

/** Asks whether to trust a certificate, but not again after a mistyped secret. */
export function useTrust(): (certificate: NodeCertificate) => Promise<boolean> {
  const { t } = useTranslation('infrastructure')
  const accepted = useRef(new Set<string>())
  return async (certificate) => {
    const { address, fingerprint, trusted, expires_at: expiry } = certificate
    const key = `${address} ${fingerprint}`
    if (accepted.current.has(key)) return true
    return confirm({
      title: t('nodeSetup.certificate.title', { address }),
      message: t(`nodeSetup.certificate.${trusted ? 'signed' : 'unsigned'}`),
      verb: t('nodeSetup.certificate.verb'),
      danger: false,
      extra: (
        <CertificateFacts
          certificate={certificate}
          expired={expiry !== null && Date.parse(expiry) < Date.now()}
        />
      ),
      action: () => accepted.current.add(key),
    })
  }
}
