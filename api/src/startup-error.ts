/** A reason, which the operator can fix, why a command cannot do its work. It is printed without a stack. */
export class StartupError extends Error {
  override readonly name = 'StartupError'
}
