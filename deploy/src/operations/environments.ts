import { Refusal } from '../refusal.ts'
import { type ChangeRequest, change, type Outcome } from './change.ts'
import type { Context } from './context.ts'

export function create(
  context: Context,
  request: ChangeRequest,
  previews: boolean,
): Promise<Outcome> {
  return change(context, request, {
    action: 'create',
    mayCreate: true,
    decide({ name, revision }) {
      if (revision > 0) throw new Refusal(`The environment ${name} exists already.`)
      return { previews }
    },
  })
}

export function allowPreviews(
  context: Context,
  request: ChangeRequest,
  previews: boolean,
): Promise<Outcome> {
  return change(context, request, { action: 'previews', decide: () => ({ previews }) })
}
