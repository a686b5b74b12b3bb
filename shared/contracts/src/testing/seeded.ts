const USUAL_SEED = 20_261_225

/** For `fc.assert`. BERTH_TEST_SEED changes the cases, and BERTH_TEST_RUNS multiplies them. */
export function seeded(runs = 200) {
  return {
    seed: setting('BERTH_TEST_SEED', USUAL_SEED),
    numRuns: runs * setting('BERTH_TEST_RUNS', 1),
  }
}

function setting(name: string, usual: number) {
  const given = process.env[name]?.trim() || String(usual)
  if (/^[1-9]\d{0,8}$/.test(given)) return Number(given)
  throw new Error(`${name} must be a whole number from 1 to 999999999.`)
}
