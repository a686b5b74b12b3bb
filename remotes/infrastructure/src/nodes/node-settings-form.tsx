import { type Node, updateNode } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { Form, useForm } from '@berth/ui'
import { toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { NodeFields } from './node-fields.tsx'
import { type NodeChange, type NodeValues, valuesOf } from './node-values.ts'

export function NodeSettingsForm({ node }: { node: Node }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const update = useApiMutation(updateNode)
  const form = useForm<NodeValues, { data: Node }>({
    schema: updateNode.body,
    defaults: valuesOf(node),
    followsDefaults: true,
    submit: (values) =>
      update.mutateAsync({ params: { node: node.id }, body: values as NodeChange }),
    onSuccess({ data: saved }): void {
      form.reset(valuesOf(saved))
      toast.success(t('saved', { name: saved.name }))
    },
  })
  return (
    <Form form={form} submitLabel={t('save')}>
      <NodeFields form={form} saved={node} />
    </Form>
  )
}
