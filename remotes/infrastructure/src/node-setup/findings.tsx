import type { Finding } from '@berth/contracts'
import { CopyBlock, Stack } from '@berth/ui'
import { Alert, type Tone } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

const TONES: Partial<Record<string, Tone>> = { blocker: 'danger', warning: 'warning' }

export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  return findings.map((finding) => <FindingAlert key={finding.code} finding={finding} />)
}

function FindingAlert({ finding }: { finding: Finding }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { code, severity, subjects, command } = finding
  const about = { subjects: subjects.join(', ') }
  const title = t(`nodeSetup.findings.${code}.title`, code, about)
  return (
    <Alert tone={TONES[severity] ?? 'info'} title={title}>
      <Stack gap={8}>
        <p>{t(`nodeSetup.findings.${code}.text`, '', about)}</p>
        {command && <CopyBlock shell text={command} label={t('nodeSetup.copyFix', { title })} />}
      </Stack>
    </Alert>
  )
}
