export function priceOf(product) {
  return `$${((product.cents * (100 - product.offer.percent)) / 10_000).toFixed(2)}`
}
