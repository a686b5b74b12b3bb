import { type Node, type RequestOf, testNodeConnection } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { Inline, Muted } from '@berth/ui'
import { Button } from '@berth/ui/core'
import { PlugZap } from 'lucide'
import { type ReactNode, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { ConnectionReport } from './connection-report.tsx'
import type { NodeForm, NodeValues } from './node-values.ts'

type Settings = RequestOf<typeof testNodeConnection>['body']

const BY_USER = { shouldDirty: true, shouldValidate: true }

const UNTESTED = {
  name: undefined,
  location_id: undefined,
  memory: undefined,
  memory_overallocate: undefined,
  disk: undefined,
  disk_overallocate: undefined,
}

/** Without the values that a test does not depend on. */
function settingsOf(values: NodeValues, saved: Node | undefined): Settings {
  const token_id = values.token_id || saved?.token_id
  // The API says what is missing.
  return { ...values, ...UNTESTED, token_id, node_id: saved?.id } as Settings
}

function pinOf(values: NodeValues, saved: Node | undefined): string | null {
  if (values.driver === 'libvirt') return values.ssh_host_key || (saved?.ssh_host_key ?? '')
  return values.verify_tls ? null : (values.tls_fingerprint ?? '')
}

export function ConnectionTester({ form, saved }: { form: NodeForm; saved?: Node }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const test = useApiMutation(testNodeConnection)
  const testButton = useRef<HTMLButtonElement>(null)
  const settings = settingsOf(form.watch(), saved)
  // A result says nothing of settings that were changed after it.
  const current = JSON.stringify(test.variables?.body) === JSON.stringify(settings)

  function run(): void {
    form.clearErrors()
    test.mutate(
      { body: settingsOf(form.getValues(), saved) },
      {
        onError: form.showError,
        onSuccess({ data: report }) {
          for (const capacity of ['memory', 'disk'] as const) {
            const size = report[capacity]
            if (size && form.getValues(capacity) === null) form.setValue(capacity, size, BY_USER)
          }
        },
      },
    )
  }

  function pin(fingerprint: string): void {
    if (settings.driver === 'libvirt') {
      form.setValue('ssh_host_key', fingerprint, BY_USER)
    } else {
      form.setValue('verify_tls', false, BY_USER)
      form.setValue('tls_fingerprint', fingerprint, BY_USER)
    }
    // The button that was pressed goes with the old report.
    testButton.current?.focus()
    run()
  }

  return (
    <>
      <Inline gap={12}>
        <Button ref={testButton} icon={PlugZap} pending={test.isPending} onClick={run}>
          {t('nodes.test.run')}
        </Button>
        {test.data && !current && <Muted>{t('nodes.test.outOfDate')}</Muted>}
      </Inline>
      {test.data && current && (
        <ConnectionReport report={test.data.data} pinned={pinOf(form.watch(), saved)} onPin={pin} />
      )}
    </>
  )
}
