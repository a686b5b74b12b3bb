import { powerStateSchema, SERVER_STATUSES } from '@berth/contracts'
import { expect, test } from 'vitest'
import texts from '../../locales/en_US/ui.json'
import { conditionOf } from './condition.ts'

test('a status outranks the power state', () => {
  expect(conditionOf({ status: 'suspended', power: 'running' }).name).toBe('suspended')
  expect(conditionOf({ status: null, power: 'running' }).name).toBe('running')
})

test('a value from a newer API is shown plainly', () => {
  expect(conditionOf({ status: 'migrating' })).toEqual({ name: 'migrating', tone: 'neutral' })
})

test('every status and power state, and a move, has a text', () => {
  expect(Object.keys(texts.server.condition).toSorted()).toEqual(
    [...SERVER_STATUSES, ...powerStateSchema.options, 'moving'].toSorted(),
  )
})
