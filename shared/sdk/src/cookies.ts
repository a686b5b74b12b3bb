export function readCookie(name: string): string | undefined {
  const value = new RegExp(`(?:^|; )${name}=([^;]*)`).exec(document.cookie)?.[1]
  try {
    return value && decodeURIComponent(value)
  } catch {
    // Any other application on this host may have written it.
    return value
  }
}

export function writeCookie(name: string, value: string, days: number): void {
  document.cookie = `${name}=${value}; path=/; max-age=${days * 86_400}; samesite=lax`
}
