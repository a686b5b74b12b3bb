import type { DiscoveredMember, DiscoveredTemplate } from '@berth/contracts'
import { CheckboxField, formatBytes, Grid } from '@berth/ui'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { type ChoicesForm, templateKey } from './choices.ts'
import { Findings } from './findings.tsx'

const group = css`
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 12px;
  min-width: 0;
  padding: 0;
  border: 0;
  & > legend { margin-bottom: 8px; padding: 0; color: var(--content-strong); font-weight: 500; }
`

export function TemplateChoices({
  form,
  member,
}: {
  form: ChoicesForm
  member: DiscoveredMember
}): ReactNode {
  const { t } = useTranslation('infrastructure')
  if (member.templates.length === 0) return null

  function factsOf(template: DiscoveredTemplate): ReactNode {
    const { vmid, disk, os_family: family, login_user: user, group: name } = template
    const image = [
      t('nodeSetup.templates.vmid', { vmid }),
      t(`templates.os.${family}`, family),
      disk !== null && formatBytes(disk),
    ]
    const offer = [
      t('nodeSetup.templates.group', { name }),
      user !== null && t('nodeSetup.templates.user', { user }),
    ]
    return (
      <>
        {image.filter(Boolean).join(' · ')}
        <br />
        {offer.filter(Boolean).join(' · ')}
      </>
    )
  }

  return (
    <fieldset className={group}>
      <legend>{t('templates.title')}</legend>
      <Grid min={240} gap={12} keepColumns>
        {member.templates
          .filter(({ obstacle }) => obstacle === null)
          .map((template) => (
            <CheckboxField
              key={template.vmid}
              form={form}
              name={`members.${member.cluster}.templates.${templateKey(template.vmid)}`}
              label={template.name}
              hint={factsOf(template)}
            />
          ))}
      </Grid>
      {member.templates.map(
        ({ vmid, name, obstacle }) =>
          // It stands in the way of this template only, not of the node.
          obstacle && (
            <Findings
              key={vmid}
              findings={[{ ...obstacle, severity: 'warning', subjects: [`${name} (${vmid})`] }]}
            />
          ),
      )}
    </fieldset>
  )
}
