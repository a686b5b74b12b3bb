import { createNode, type Node, type RequestOf } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { Form, useForm } from '@berth/ui'
import { toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useNavigate } from 'react-router'
import type { NodeKind } from './kind.tsx'
import { NodeFields } from './node-fields.tsx'
import { NEW_NODE, type NodeValues } from './node-values.ts'

type NewNode = RequestOf<typeof createNode>['body']

interface Props {
  kind: NodeKind
  location: number | null
}

export function NewNodeForm({ kind, location }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const navigate = useNavigate()
  const create = useApiMutation(createNode)
  const form = useForm<NodeValues, { data: Node }>({
    schema: createNode.body,
    defaults: { ...NEW_NODE[kind], location_id: location },
    submit: (values) => create.mutateAsync({ body: values as NewNode }),
    onSuccess({ data: node }) {
      toast.success(t('added', { name: node.name }))
      return navigate(`/admin/nodes/${node.id}`)
    },
  })
  return (
    <Form form={form} submitLabel={t('nodes.add')} cancelTo="/admin/nodes">
      <NodeFields form={form} />
    </Form>
  )
}
