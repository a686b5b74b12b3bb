import {
  createTemplate,
  createTemplateGroup,
  deleteTemplate,
  deleteTemplateGroup,
  listTemplateGroups,
  listTemplateMachines,
  listTemplates,
  reorderTemplateGroups,
  reorderTemplates,
  updateTemplate,
  updateTemplateGroup,
} from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { nodeRow } from '../nodes/store.ts'
import { addGroup, changeGroup, removeGroup } from './group-rules.ts'
import { templateMachinesOf } from './machines.ts'
import { reorderGroup, reorderGroups } from './order.ts'
import { groupByKey, templateGroupsOf } from './store.ts'
import { addTemplate, changeTemplate, removeTemplate } from './template-rules.ts'

export function templateRoutes(services: Services): Route[] {
  const { db } = services
  return [
    route(listTemplateGroups, async ({ params }) => {
      const node = await nodeRow(db, params.node)
      return { data: await templateGroupsOf(db, node.id, { withHidden: true }) }
    }),
    route(createTemplateGroup, async ({ actor, params, body }) => ({
      data: await addGroup(db, actor, params.node, body),
    })),
    route(updateTemplateGroup, async ({ actor, params, body }) => ({
      data: await changeGroup(db, actor, params, body),
    })),
    route(deleteTemplateGroup, ({ actor, params }) => removeGroup(db, actor, params)),
    route(reorderTemplateGroups, async ({ actor, params, body }) => {
      await reorderGroups(db, actor, params.node, body.order)
      return { data: await templateGroupsOf(db, params.node, { withHidden: true }) }
    }),

    route(listTemplateMachines, async ({ params }) => ({
      data: await templateMachinesOf(services, params.node),
    })),
    route(listTemplates, async ({ params }) => (await groupByKey(db, params)).templates),
    route(reorderTemplates, async ({ actor, params, body }) => {
      await reorderGroup(db, actor, params, body.order)
      return (await groupByKey(db, params)).templates
    }),
    route(createTemplate, async ({ actor, params, body }) => ({
      data: await addTemplate(services, actor, params, body),
    })),
    route(updateTemplate, async ({ actor, params, body }) => ({
      data: await changeTemplate(services, actor, params, body),
    })),
    route(deleteTemplate, ({ actor, params }) => removeTemplate(db, actor, params)),
  ]
}
