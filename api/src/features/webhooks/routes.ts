import {
  createWebhook,
  deleteWebhook,
  getWebhook,
  getWebhookDelivery,
  listWebhookDeliveries,
  listWebhookEventTypes,
  listWebhooks,
  pauseWebhook,
  redeliverFailedWebhookDeliveries,
  redeliverWebhookDelivery,
  resumeWebhook,
  rotateWebhookSecret,
  testWebhook,
  updateWebhook,
  WEBHOOK_EVENT_TYPES,
  WEBHOOK_EVENTS,
} from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { Throttle } from '../sessions/throttle.ts'
import { redeliver, redeliverFailed, sendTest } from './by-hand.ts'
import { showWebhook, webhooksPage } from './lists.ts'
import { deliveriesPage, showDelivery } from './log.ts'
import { addWebhook, changeWebhook, pause, removeWebhook, resume, rotateSecret } from './rules.ts'

const EVENT_TYPES = WEBHOOK_EVENT_TYPES.map((type) => ({
  type,
  summary: WEBHOOK_EVENTS[type].summary,
}))

export function webhookRoutes(services: Services): Route[] {
  const { db } = services
  const byHand = new Throttle(db, 'webhook-send')
  return [
    route(listWebhooks, (call) => webhooksPage(db, call.actor, call)),
    route(listWebhookEventTypes, () => Promise.resolve({ data: EVENT_TYPES })),
    route(getWebhook, async ({ actor, params }) => ({
      data: await showWebhook(db, actor, params.webhook),
    })),
    route(createWebhook, async ({ actor, body }) => {
      const { id, secret } = await addWebhook(services, actor, body)
      return { data: { ...(await showWebhook(db, actor, id)), secret } }
    }),
    route(updateWebhook, async ({ actor, params, body }) => {
      await changeWebhook(services, actor, params.webhook, body)
      return { data: await showWebhook(db, actor, params.webhook) }
    }),
    route(deleteWebhook, ({ actor, params }) => removeWebhook(db, actor, params.webhook)),
    route(pauseWebhook, async ({ actor, params }) => {
      await pause(db, actor, params.webhook)
      return { data: await showWebhook(db, actor, params.webhook) }
    }),
    route(resumeWebhook, async ({ actor, params }) => {
      await resume(db, actor, params.webhook)
      return { data: await showWebhook(db, actor, params.webhook) }
    }),
    route(rotateWebhookSecret, async ({ actor, params }) => {
      const secret = await rotateSecret(services, actor, params.webhook)
      return { data: { ...(await showWebhook(db, actor, params.webhook)), secret } }
    }),

    route(listWebhookDeliveries, (call) =>
      deliveriesPage(db, call.actor, call.params.webhook, call),
    ),
    route(getWebhookDelivery, async ({ actor, params }) => ({
      data: await showDelivery(db, actor, params.webhook, params.delivery),
    })),
    route(testWebhook, async ({ actor, params }) => {
      await byHand.count(String(actor.id))
      const id = await sendTest(db, actor, params.webhook)
      return { data: await showDelivery(db, actor, params.webhook, id) }
    }),
    route(redeliverWebhookDelivery, async ({ actor, params }) => {
      await byHand.count(String(actor.id))
      await redeliver(db, actor, params.webhook, params.delivery)
      return { data: await showDelivery(db, actor, params.webhook, params.delivery) }
    }),
    route(redeliverFailedWebhookDeliveries, async ({ actor, params }) => {
      await byHand.count(String(actor.id))
      return { data: { count: await redeliverFailed(db, actor, params.webhook) } }
    }),
  ]
}
