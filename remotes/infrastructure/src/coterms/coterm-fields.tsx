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
  type FormModel,
  MultiSelectField,
  NumberField,
  RadioField,
  SwitchField,
  TextField,
} from '@berth/ui'
import { Alert } from '@berth/ui/core'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { type Choices, choicesOf, type Option } from '../choices/choices.ts'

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
      <TextField
        form={form}
        name="fqdn"
        label={t('coterms.fqdn')}
        hint={t('coterms.fqdnHint')}
        mono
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

/** Its own nodes come first until a search starts, since they may lie beyond the first page. */
function useNodes(saved: Coterm | undefined): Choices {
  const { t } = useTranslation('infrastructure')
  const [text, onSearch] = useState('')
  const query = useApiQuery(listNodes, { query: { 'filter[*]': text } })
  const attached = useApiQuery(
    listCotermNodes,
    { params: { coterm: saved?.id ?? '' }, query: { per_page: 100 } },
    { enabled: saved !== undefined },
  )

  function toOption(node: Node): Option {
    const { id, name, fqdn, coterm_id } = node
    const obstacle = whyNot(node, 'coterm')
    if (obstacle) return { value: id, label: name, description: obstacle, disabled: true }
    const isAnothers = coterm_id !== null && coterm_id !== saved?.id
    return { value: id, label: name, description: isAnothers ? t('coterms.moves', { fqdn }) : fqdn }
  }

  const choices = choicesOf({ text, onSearch, query, toOption })
  const own = text === '' ? (attached.data?.data.map(toOption) ?? []) : []
  const others = choices.options.filter(({ value }) => !own.some((node) => node.value === value))
  return { ...choices, options: [...own, ...others] }
}
