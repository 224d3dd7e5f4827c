import { createServer } from 'node:http'
import { PRODUCTS } from './catalogue.js'
import { priceOf } from './prices.js'

const priceList = () => PRODUCTS.map((product) => `${product.name}: ${priceOf(product)}\n`).join('')

const PAGES = {
  '/': priceList,
  '/health': () => `ok, ${priceList().length} bytes of prices\n`,
  '/version': () => `${process.env.COMMIT}\n`,
}

const log = (...parts) => console.log(new Date().toISOString(), ...parts)

createServer((request, response) => {
  const page = PAGES[request.url.split('?')[0]]
  try {
    const text = page ? page() : 'Not found\n'
    response.writeHead(page ? 200 : 404, { 'content-type': 'text/plain' }).end(text)
  } catch (error) {
    log('ERROR', request.url, error.stack)
    response.writeHead(500).end('Something went wrong\n')
  }
  log(request.method, request.url, response.statusCode)
}).listen(Number(process.env.PORT ?? 3000), '127.0.0.1', () => log('Started at commit', process.env.COMMIT))
