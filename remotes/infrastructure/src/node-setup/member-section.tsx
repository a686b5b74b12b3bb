import type { DiscoveredMember, DiscoveredStorage } from '@berth/contracts'
import {
  FieldRow,
  formatBytes,
  FormSection,
  Muted,
  SelectField,
  SwitchField,
  TextField,
  TextLink,
} from '@berth/ui'
import type { SelectOption } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { canBeAdded, type ChoicesForm } from './choices.ts'
import { Findings } from './findings.tsx'
import { TemplateChoices } from './template-choices.tsx'

interface Props {
  form: ChoicesForm
  member: DiscoveredMember
}

export function MemberSection({ form, member }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { cluster: name, node_id: added, cores, memory, machines_count: count } = member
  const chosen = canBeAdded(member) && form.watch(`members.${name}.chosen`)
  const facts = [
    cores > 0 && t('nodeSetup.member.cores', { count: cores }),
    memory > 0 && t('nodeSetup.member.memory', { size: formatBytes(memory) }),
    t('nodeSetup.member.machines', { count }),
  ]
  return (
    <FormSection title={name} description={facts.filter(Boolean).join(' · ')}>
      {added !== null && (
        <p>
          <Muted>{t('nodeSetup.member.added')}</Muted>{' '}
          <TextLink to={`/admin/nodes/${added}`}>{t('nodeSetup.member.open', { name })}</TextLink>
        </p>
      )}
      {canBeAdded(member) && (
        <SwitchField
          form={form}
          name={`members.${name}.chosen`}
          label={t('nodeSetup.member.add', { name })}
        />
      )}
      {added === null && <Findings findings={member.findings} />}
      {chosen && <MemberFields form={form} member={member} />}
    </FormSection>
  )
}

function MemberFields({ form, member }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const path = `members.${member.cluster}` as const
  const optionsOf = (storages: DiscoveredStorage[]): SelectOption[] =>
    storages.map(({ id, type, free }) => ({
      value: id,
      label: id,
      description: t('nodeSetup.storage.free', { type, size: formatBytes(free) }),
    }))
  const disks = member.vm_storages.find(({ id }) => id === form.watch(`${path}.vm_storage`))
  return (
    <>
      <FieldRow>
        <TextField form={form} name={`${path}.name`} label={t('fields.name')} />
        {form.watch(`${path}.address`) !== null && (
          <TextField form={form} name={`${path}.address`} label={t('fields.address')} mono />
        )}
      </FieldRow>
      <FieldRow>
        <SelectField
          form={form}
          name={`${path}.vm_storage`}
          label={t('nodes.vmStorage')}
          hint={
            disks &&
            t(`nodeSetup.storage.${disks.shared ? 'share' : 'size'}`, {
              size: formatBytes(disks.size),
            })
          }
          options={optionsOf(member.vm_storages)}
        />
        <SelectField
          form={form}
          name={`${path}.network`}
          label={t('nodes.bridge')}
          options={member.bridges.map((bridge) => ({ value: bridge, label: bridge }))}
        />
      </FieldRow>
      <FieldRow>
        <SelectField
          form={form}
          name={`${path}.backup_storage`}
          label={t('nodes.backupStorage')}
          options={optionsOf(member.backup_storages)}
        />
        <SelectField
          form={form}
          name={`${path}.iso_storage`}
          label={t('nodes.isoStorage')}
          options={optionsOf(member.iso_storages)}
        />
      </FieldRow>
      <TemplateChoices form={form} member={member} />
    </>
  )
}
