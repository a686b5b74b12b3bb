export { expect } from '@playwright/test'
export { expectAccessible, expectUsableAnywhere } from './accessibility.ts'
export { Api, type Credentials, signIn } from './api.ts'
export {
  addInstalledServer,
  addServer,
  addUser,
  SMALL,
  unique,
  waitUntilInstalled,
} from './factories.ts'
export { test } from './fixtures.ts'
export { ADMIN, CHECKOUT, Panel, withoutSettings } from './panel.ts'
