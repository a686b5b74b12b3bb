import { defineRemote } from '@berth/sdk/declaration'
import { crumbs, navigation } from './navigation.ts'
import { actions, searches } from './palette.ts'
import { routes } from './routes.ts'

export default defineRemote({
  name: 'infrastructure',
  sdk: '^1.2.0',
  searches,
  actions,
  routes,
  navigation,
  crumbs,
})
