import { type Location, type Node, setUpNodes } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { Form, useForm } from '@berth/ui'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useNavigate } from 'react-router'
import { soleId } from '../choices/sole-id.ts'
import type { Visit } from './access.ts'
import { type Choices, choicesSchema, chosenMembers, defaultMembers } from './choices.ts'
import { LocationSection } from './location-section.tsx'
import { MemberSection } from './member-section.tsx'
import { renameErrors } from './rename-errors.ts'

interface Props extends Visit {
  locations: Location[]
  /** For the footer. */
  actions: ReactNode
}

export function MembersForm({ access, discovery, locations, actions }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const navigate = useNavigate()
  const setUp = useApiMutation(setUpNodes)
  const [place] = useState(() => ({
    location: locations.length > 0 ? ('known' as const) : ('new' as const),
    location_id: discovery.location?.id ?? soleId(locations),
    location_code: '',
  }))
  const form = useForm<Choices, { data: Node[] }>({
    schema: choicesSchema,
    defaults: {
      ...place,
      members: defaultMembers(discovery, { hasAddresses: access.driver !== 'libvirt' }),
    },
    followsDefaults: true,
    async submit(values) {
      const members = chosenMembers(discovery, values.members)
      if (members.length === 0) throw new Error(t('nodeSetup.noneChosen'))
      const location =
        values.location === 'known'
          ? { location_id: values.location_id }
          : { location_code: values.location_code }
      const fieldOf = (path: string): string => {
        const [, index, field = ''] = /^members\.(\d+)\.(\w+)$/.exec(path) ?? []
        const member = members[Number(index)]
        if (!member) return path.startsWith('location') ? path : ''
        return `members.${member.cluster}.${field === 'cluster' || field === 'template_vmids' ? 'chosen' : field}`
      }
      return setUp
        .mutateAsync({ body: { ...access, ...location, members } })
        .catch(renameErrors(fieldOf))
    },
    onSuccess: ({ data }) =>
      navigate(`/admin/nodes/new/next?nodes=${data.map(({ id }) => id).join()}`, { replace: true }),
  })
  const count = chosenMembers(discovery, form.watch('members')).length
  return (
    <Form form={form} submitLabel={t('nodeSetup.add', { count })} actions={actions}>
      <LocationSection form={form} anyKnown={place.location === 'known'} />
      {discovery.members.map((member) => (
        <MemberSection key={member.cluster} form={form} member={member} />
      ))}
    </Form>
  )
}
