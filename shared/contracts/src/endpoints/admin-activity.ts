import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { all, page } from '../envelope.ts'
import { id, optional } from '../fields.ts'
import { activityEntrySchema, activityQuerySchema } from './activity.ts'

export const listAllActivity = endpoint({
  id: 'admin.activity.list',
  summary: "Everyone's activity, newest first",
  access: 'admin',
  method: 'GET',
  path: '/api/admin/activity',
  query: v.object({
    ...activityQuerySchema.entries,
    /** What this user did, and what happened to their account and servers. */
    'filter[user_id]': optional(id()),
  }),
  response: page(activityEntrySchema),
  reads: ['activity'],
})

export const listActivityEvents = endpoint({
  id: 'admin.activity.events',
  summary: "The events that everyone's activity can be filtered by",
  access: 'admin',
  method: 'GET',
  path: '/api/admin/activity/events',
  response: all(v.string()),
})
