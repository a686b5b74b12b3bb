import { listLocations } from '@berth/contracts'
import { defineRemote, reference } from '@berth/sdk/declaration'
import { Puzzle } from 'lucide'

const PATH = '/admin/sample-remote'

export default defineRemote({
  name: 'sample-remote',
  sdk: '^1.0.0',
  routes: [{ path: PATH, role: 'admin', module: 'overview', preload: [reference(listLocations)] }],
  navigation: [{ sidebar: 'admin', label: 'overview', to: PATH, icon: Puzzle, order: 75 }],
  crumbs: [{ path: PATH, label: 'overview' }],
})
