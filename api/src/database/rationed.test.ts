import { type Dialect, DummyDriver } from 'kysely'
import { expect, test, vi } from 'vitest'
import { rationed } from './rationed.ts'

test('a ration holds so many connections, in order of asking, and a failure takes none', async () => {
  const whole = new DummyDriver()
  const acquired = vi.spyOn(whole, 'acquireConnection').mockRejectedValueOnce(new Error('down'))
  const driver = rationed({ createDriver: () => whole } as unknown as Dialect, 2).createDriver()

  const [failed, first, second, third] = Array.from({ length: 4 }, () => driver.acquireConnection())
  await expect(failed).rejects.toThrow('down')
  await Promise.all([first, second])
  expect(acquired).toHaveBeenCalledTimes(3)

  await driver.releaseConnection(await first)
  await third
  expect(acquired).toHaveBeenCalledTimes(4)
})
