/** What one node cannot do. Whatever is not listed, it can. */

export type Feature =
  /** `ConsolePasses`. */
  | 'coterm'
  /** `Hardware.speedLimit`, which the driver then leaves out. */
  | 'speed_limit'
  /** `Hardware.vlan`, which the driver then refuses. */
  | 'vlan'
  /** Its guests run, but under emulation. */
  | 'acceleration'
  | `backup_mode.${'suspend' | 'stop'}`
  | `backup_compression.${'lzo' | 'gzip' | 'zstd'}`

export interface Limitation {
  feature: Feature
  /** A sentence that customers may read too, so it names nothing of the node. */
  reason: string
}
