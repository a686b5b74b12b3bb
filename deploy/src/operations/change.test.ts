import { seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { IN_STAGING, openStore } from '../testing/stores.ts'
import { create, pin, rollback } from './index.ts'

async function withVersions() {
  const opened = openStore()
  for (const name of ['a', 'b']) {
    for (const version of ['1.0.0', '2.0.0', '3.0.0']) await opened.release(name, version)
  }
  return opened
}

test.each([
  ['another remote', 'b', null, { a: { version: '1.0.0' }, b: { version: '2.0.0' } }],
  ['the same remote', 'a', /Someone else changed staging/, { a: { version: '2.0.0' } }],
])('a pin overtaken by one of %s loses neither', async (_, name, refusal, remotes) => {
  const { context, faults } = await withVersions()
  await create(context, IN_STAGING, false)
  faults.before = async (method) => {
    if (method !== 'swap') return
    faults.before = undefined
    await pin(context, IN_STAGING, [{ name, version: '2.0.0' }])
  }
  const pinning = pin(context, IN_STAGING, [{ name: 'a', version: '1.0.0' }])

  if (refusal) await expect(pinning).rejects.toThrow(refusal)
  else expect(await pinning).toMatchObject({ revision: 3 })
  expect((await context.environments.get('staging')).remotes).toMatchObject(remotes)
})

test('two rollbacks at one moment go back once', async () => {
  const { context, faults } = await withVersions()
  await create(context, IN_STAGING, false)
  for (const version of ['1.0.0', '2.0.0']) await pin(context, IN_STAGING, [{ name: 'a', version }])
  faults.before = async (method) => {
    if (method !== 'swap') return
    faults.before = undefined
    await rollback(context, IN_STAGING, [], null)
  }

  await expect(rollback(context, IN_STAGING, [], null)).rejects.toThrow('Someone else changed')
  expect((await context.environments.get('staging')).remotes.a?.version).toBe('1.0.0')
})

test('rollbacks undo any series of pins, in order', async () => {
  const { context } = await withVersions()
  const version = fc.constantFrom('1.0.0', '2.0.0', '3.0.0')
  const step = fc.option(fc.record({ a: version, b: version }, { requiredKeys: [] }), { freq: 2 })
  let runs = 0
  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 12, size: 'max' }),
    async (steps) => {
      const request = { ...IN_STAGING, environment: `run-${runs++}` }
      const pins = async () => (await context.environments.get(request.environment)).remotes
      await create(context, request, false)
      const undoable = []
      for (const versions of steps) {
        const before = await pins()
        if (versions) {
          const wanted = Object.entries(versions).map(([name, to]) => ({ name, version: to }))
          if ((await pin(context, request, wanted)).changed) undoable.push(before)
        } else if (undoable.length > 0) {
          await rollback(context, request, [], null)
          expect(await pins()).toEqual(undoable.pop())
        } else {
          await expect(rollback(context, request, [], null)).rejects.toThrow(
            'no change to roll back',
          )
        }
      }
    },
  )
  await fc.assert(property, seeded(25))
})
