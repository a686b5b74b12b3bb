/** Gives `LATE` instead if the work takes longer. The work itself goes on. */
export function withPatience<T>(milliseconds: number, work: Promise<T>): Promise<T | typeof LATE> {
  let timer: NodeJS.Timeout | undefined
  const late = new Promise<typeof LATE>((resolve) => {
    timer = setTimeout(resolve, milliseconds, LATE)
  })
  return Promise.race([work, late]).finally(() => clearTimeout(timer))
}

export const LATE = Symbol('late')
