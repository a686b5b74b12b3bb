import type { Node } from '@berth/contracts'
import {
  FieldRow,
  FormSection,
  NumberField,
  PasswordField,
  RadioField,
  SelectField,
  SizeField,
  TextField,
} from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocationChoices } from '../choices/locations.ts'
import { CotermField } from '../coterms/coterm-field.tsx'
import { HostField } from '../host-field.tsx'
import { ConnectionTester } from './connection-tester.tsx'
import { LibvirtConnection } from './libvirt-connection.tsx'
import type { NodeForm } from './node-values.ts'

interface Props {
  form: NodeForm
  /** Absent while a node is being added. */
  saved?: Node
}

export function NodeFields({ form, saved }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const locations = useLocationChoices(Number(form.watch('location_id')) || null)
  const context = form.watch('driver') ?? 'proxmox'
  const Connection = context === 'libvirt' ? LibvirtConnection : ProxmoxConnection
  return (
    <>
      <FormSection title={t('nodes.form.identity')} description={t('nodes.form.identityHelp')}>
        <FieldRow>
          <TextField form={form} name="name" label={t('fields.name')} />
          <SelectField form={form} name="location_id" label={t('fields.location')} {...locations} />
        </FieldRow>
      </FormSection>

      <FormSection
        title={t('nodes.connection')}
        description={t('nodes.form.connectionHelp', { context })}
      >
        <Connection form={form} saved={saved} />
      </FormSection>

      <FormSection
        title={t('nodes.form.storage')}
        description={t('nodes.form.storageHelp', { context })}
      >
        <FieldRow>
          <TextField form={form} name="vm_storage" label={t('nodes.vmStorage')} mono />
          <TextField form={form} name="network" label={t('nodes.bridge')} mono />
        </FieldRow>
        <FieldRow>
          <TextField form={form} name="backup_storage" label={t('nodes.backupStorage')} mono />
          <TextField form={form} name="iso_storage" label={t('nodes.isoStorage')} mono />
        </FieldRow>
      </FormSection>

      <FormSection title={t('coterms.field.title')} description={t('coterms.field.help')}>
        <CotermField form={form} saved={saved} />
      </FormSection>

      <FormSection title={t('nodes.test.title')} description={t('nodes.test.help')}>
        <ConnectionTester form={form} saved={saved} />
      </FormSection>

      <FormSection title={t('nodes.form.capacity')} description={t('nodes.form.capacityHelp')}>
        <FieldRow>
          <SizeField form={form} name="memory" label={t('fields.memory')} />
          <NumberField
            form={form}
            name="memory_overallocate"
            label={t('nodes.form.memoryOverallocation')}
            unit="%"
          />
        </FieldRow>
        <FieldRow>
          <SizeField form={form} name="disk" label={t('fields.disk')} />
          <NumberField
            form={form}
            name="disk_overallocate"
            label={t('nodes.form.diskOverallocation')}
            unit="%"
          />
        </FieldRow>
      </FormSection>
    </>
  )
}

function ProxmoxConnection({ form, saved }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  return (
    <>
      <HostField form={form} label={t('nodes.fqdn')} hint={t('nodes.form.fqdnHint')} />
      <FieldRow>
        <TextField
          form={form}
          name="cluster"
          label={t('nodes.cluster')}
          hint={t('nodes.form.clusterHint')}
          mono
        />
        <NumberField form={form} name="port" label={t('nodes.port')} mono />
      </FieldRow>
      <TextField
        form={form}
        name="token_id"
        label={t('nodes.tokenId')}
        hint={t('nodes.form.tokenIdHint')}
        mono
      />
      <PasswordField
        form={form}
        name="secret"
        label={t('nodes.form.secret')}
        hint={t(saved ? 'nodes.form.secretKept' : 'nodes.form.secretHint')}
      />
      <RadioField
        form={form}
        name="verify_tls"
        label={t('nodes.certificate')}
        options={[
          { value: true, label: t('nodes.form.verify'), description: t('nodes.form.verifyHint') },
          { value: false, label: t('nodes.form.pin'), description: t('nodes.form.pinHint') },
        ]}
        onChange={() => form.resetField('tls_fingerprint')}
      />
      {!form.watch('verify_tls') && (
        <TextField
          form={form}
          name="tls_fingerprint"
          label={t('nodes.fingerprint')}
          hint={t(saved?.tls_fingerprint ? 'nodes.form.pinKept' : 'nodes.form.pinFirstSeen')}
          optional
          mono
        />
      )}
    </>
  )
}
