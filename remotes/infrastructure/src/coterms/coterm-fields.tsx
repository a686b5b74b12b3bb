import {
  type Coterm,
  listCotermNodes,
  listNodes,
  type Node,
  type RequestOf,
  type updateCoterm,
  whyNot,
} from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import {
  type Choices,
  type FormModel,
  MultiSelectField,
  NumberField,
  RadioField,
  SwitchField,
  TextField,
  useChoices,
} from '@berth/ui'
import { Alert, type SelectOption } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { HostField } from '../host-field.tsx'

export type CotermValues = RequestOf<typeof updateCoterm>['body']

interface Props {
  form: FormModel<CotermValues>
  saved?: Coterm
}

export function CotermFields({ form, saved }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const nodes = useNodes(saved)
  const isInPlace = form.watch('software') === 'berth'
  const isBlocked = isInPlace && location.protocol === 'https:' && !form.watch('is_tls_enabled')
  return (
    <>
      <TextField form={form} name="name" label={t('fields.name')} />
      <HostField
        form={form}
        label={t('coterms.fqdn')}
        hint={t('coterms.fqdnHint')}
        onUrl={(isSecure) => form.setValue('is_tls_enabled', isSecure, { shouldDirty: true })}
      />
      <NumberField form={form} name="port" label={t('coterms.port')} mono />
      <SwitchField
        form={form}
        name="is_tls_enabled"
        label={t('coterms.tls')}
        hint={t('coterms.tlsHint')}
      />
      {isBlocked && <Alert tone="warning">{t('coterms.mixedContent')}</Alert>}
      <MultiSelectField
        {...nodes}
        form={form}
        name="node_ids"
        label={t('nodes.title')}
        hint={t('coterms.nodesHint')}
        placeholder={t('coterms.noNodes')}
      />
      <RadioField
        form={form}
        name="software"
        label={t('coterms.software.label')}
        options={['berth', 'convoy'].map((value) => ({
          value,
          label: t(`coterms.software.${value}`),
          description: t(`coterms.software.${value}Hint`),
        }))}
      />
    </>
  )
}

function useNodes(saved: Coterm | undefined): Choices {
  const { t } = useTranslation('infrastructure')
  const attached = useApiQuery(
    listCotermNodes,
    { params: { coterm: saved?.id ?? '' }, query: { per_page: 100 } },
    { enabled: saved !== undefined },
  )

  function toOption(node: Node): SelectOption<number> {
    const { id, name, fqdn, coterm_id } = node
    const obstacle = whyNot(node, 'coterm')
    if (obstacle) return { value: id, label: name, description: obstacle, disabled: true }
    const isAnothers = coterm_id !== null && coterm_id !== saved?.id
    return { value: id, label: name, description: isAnothers ? t('coterms.moves', { fqdn }) : fqdn }
  }

  return useChoices(listNodes, {
    request: (text) => ({ query: { 'filter[*]': text } }),
    toOption,
    chosen: attached.data?.data.map(toOption) ?? [],
  }).choices
}
