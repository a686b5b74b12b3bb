import {
  algorithmOf,
  checksum,
  downloadLink,
  isoNameIn,
  probeRemoteFile,
  validate,
} from '@berth/contracts'
import { type ApiError, errorMessage, useApiMutation } from '@berth/sdk'
import { formatBytes, TextField } from '@berth/ui'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useNode } from '../nodes/use-node.ts'
import { nameFor, type SourceProps } from './new-iso-values.ts'

export function LinkFields({ form, suggest }: SourceProps): ReactNode {
  const { t } = useTranslation('infrastructure')
  const node = useNode()
  const probe = useApiMutation(probeRemoteFile)
  const found = probe.data?.data
  const digest = validate(checksum(), form.watch('checksum'))
  const algorithm = digest.ok && algorithmOf(digest.value)?.toUpperCase().replace('SHA', 'SHA-')

  function typedLink(): string | null {
    const link = validate(downloadLink(), form.getValues('link'))
    return link.ok ? link.value : null
  }

  function suggestNames(fileName: string): void {
    suggest('file_name', fileName)
    suggest('name', nameFor(fileName))
  }

  function followLink(): void {
    const link = typedLink()
    probe.reset()
    suggestNames(link ? isoNameIn(link) : '')
  }

  /** Not at each key: the node would call on every host that a half-typed link names. */
  function lookUp(): void {
    const link = typedLink()
    if (!link || !probe.isIdle) return
    probe.mutate(
      { params: { node: node.id }, body: { link } },
      { onSuccess: ({ data }) => suggestNames(data.file_name) },
    )
  }

  function linkHint(): string {
    if (probe.isPending) return t('isos.probe.asking')
    if (!found) return t(node.simulated ? 'isos.simulatedHint' : 'isos.linkHint')
    return found.size
      ? t('isos.probe.size', { size: formatBytes(found.size) })
      : t('isos.probe.found')
  }

  return (
    <>
      <div onBlur={lookUp}>
        <TextField
          form={form}
          name="link"
          type="url"
          label={t('isos.link')}
          hint={<span aria-live="polite">{linkHint()}</span>}
          placeholder="https://example.com/installer.iso"
          onChange={followLink}
          mono
        />
      </div>
      {probe.error && (
        <Alert tone="warning" title={t('isos.probe.failed')}>
          <p>{reasonOf(probe.error)}</p>
          <p>{t('isos.probe.tryAnyway')}</p>
        </Alert>
      )}
      {found?.mime_type === 'text/html' && <Alert tone="warning">{t('isos.probe.webPage')}</Alert>}
      <TextField
        form={form}
        name="checksum"
        label={t('isos.checksum')}
        hint={algorithm ? t('isos.checksumRead', { algorithm }) : t('isos.checksumHint')}
        optional
        mono
      />
      <TextField
        form={form}
        name="file_name"
        label={t('isos.fileName')}
        hint={t('isos.fileNameHint')}
        mono
      />
    </>
  )
}

function reasonOf(error: ApiError): string {
  return error.fieldErrors.link?.[0] ?? errorMessage(error)
}
