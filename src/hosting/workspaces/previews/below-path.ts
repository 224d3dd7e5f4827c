// A dev server believes itself at the root of its host. These make its pages work below a path.

/** Runs first in the page, from its own text, so it can use nothing outside itself. */
function adapt(base: string): void {
  function below(address: unknown): string {
    const url = URL.parse(String(address), document.baseURI)
    if (url?.host !== location.host || url.pathname.startsWith(base)) return String(address)
    url.pathname = base + url.pathname.slice(1)
    return url.href
  }
  const [send, { open }] = [fetch, XMLHttpRequest.prototype]
  const page = window as unknown as Record<string, unknown>
  page.fetch = (input: RequestInfo, init?: RequestInit) =>
    send(input instanceof Request ? new Request(below(input.url), input) : below(input), init)
  XMLHttpRequest.prototype.open = function (method: string, url: string | URL, ...rest: unknown[]) {
    Reflect.apply(open, this, [method, below(url), ...rest])
  }
  for (const name of ['WebSocket', 'EventSource'])
    page[name] = new Proxy(page[name] as typeof WebSocket, {
      construct: (Real, [url, more]) => new Real(below(url), more),
    })
  // A script is fetched as it is added, which is before an observer hears of it.
  const source = Object.getOwnPropertyDescriptor(HTMLScriptElement.prototype, 'src')!
  Object.defineProperty(HTMLScriptElement.prototype, 'src', {
    set(url) {
      source.set!.call(this, below(url))
    },
  })
  const attributeFilter = ['src', 'href', 'action', 'poster']
  new MutationObserver(() => {
    for (const name of attributeFilter)
      for (const element of document.querySelectorAll(`[${name}^="/"]:not([${name}^="//"], [${name}^="${base}"])`))
        element.setAttribute(name, below(element.getAttribute(name)))
  }).observe(document, { subtree: true, childList: true, attributeFilter })
  // With no origin, the mere use of storage throws. This lasts until the page is left.
  for (const name of ['localStorage', 'sessionStorage']) {
    const items = new Map<string, string>()
    const value = {
      getItem: (key: string) => items.get(key) ?? null,
      setItem: (key: string, item: unknown) => void items.set(key, String(item)),
      removeItem: (key: string) => void items.delete(key),
      clear: () => items.clear(),
      key: (index: number) => [...items.keys()][index] ?? null,
      get length() {
        return items.size
      },
    }
    Object.defineProperty(window, name, { value })
  }
  Object.defineProperty(document, 'cookie', { get: () => '', set() {} })
}

/** `base` is a path with a slash at each end. */
export const pathBelow = (base: string, address: string): string => address.replace(/^\/(?!\/)/, base)

export const styleBelow = (base: string, css: string): string =>
  css.replace(/(url\(\s{0,9}["']?|@import\s{1,9}["'])\/(?!\/)/g, `$1${base}`)

export function pageBelow(base: string, html: string): string {
  const rewriter = new HTMLRewriter()
  for (const name of ['src', 'href', 'action', 'poster'])
    rewriter.on(`[${name}^="/"]`, {
      element: (element) => void element.setAttribute(name, pathBelow(base, element.getAttribute(name)!)),
    })
  // Modules are imported by paths too. The second entry leaves alone those that are right already.
  const imports = JSON.stringify({ imports: { '/': base, [base]: base } })
  const first = `<script type="importmap">${imports}</script><script>(${adapt})(${JSON.stringify(base)})</script>`
  return styleBelow(base, rewriter.transform(html)).replace(/^\s*(<!doctype[^>]*>)?/i, (doctype) => doctype + first)
}
