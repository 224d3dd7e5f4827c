export function priceOf(product) {
  const percent = product.offer ? product.offer.percent : 0
  return `$${((product.cents * (100 - percent)) / 10_000).toFixed(2)}`
}
