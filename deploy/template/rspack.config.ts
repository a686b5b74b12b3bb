import { remoteConfig } from '@berth/build'
import declaration from './src/remote.ts'

export default remoteConfig(import.meta.dirname, declaration)
