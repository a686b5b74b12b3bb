import {
  deleteTemplate,
  deleteTemplateGroup,
  type Node,
  type Template,
  type TemplateGroup,
} from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { useTranslation } from 'react-i18next'
import { useConfirmDeletion } from '../use-confirm-deletion.ts'

interface Deletions {
  removeGroup: () => Promise<boolean>
  removeTemplate: (template: Template) => Promise<boolean>
}

export function useDeletions(node: Node, group: TemplateGroup): Deletions {
  const { t } = useTranslation('infrastructure')
  const confirmDeletion = useConfirmDeletion()
  const ofGroup = useApiMutation(deleteTemplateGroup)
  const ofTemplate = useApiMutation(deleteTemplate)
  const params = { node: node.id, group: group.uuid }
  return {
    removeGroup: () =>
      confirmDeletion({
        name: group.name,
        message: t('groups.delete.message', { count: group.templates.data.length }),
        verb: t('groups.delete.verb'),
        action: () => ofGroup.mutateAsync({ params }),
      }),
    removeTemplate: ({ uuid, name }) =>
      confirmDeletion({
        name,
        message: t('templates.delete.message'),
        verb: t('templates.delete.verb'),
        action: () => ofTemplate.mutateAsync({ params: { ...params, template: uuid } }),
      }),
  }
}
