import { expect, test } from 'bun:test'
import fc from 'fast-check'
import { join } from 'node:path'
import { sendMail } from '../../src/crew/support/smtp.ts'
import { fetchFor } from '../../src/system/network/fence.ts'
import { isInternal, readAllowances } from '../../src/system/network/internal.ts'
import { smtpServer } from '../support/mail.ts'
import { scratch } from '../support/scratch.ts'

const words = (text) => text.trim().split(/\s+/)
const allowing = (VIBEBOX_ALLOW_HOSTS, more = {}) => ({ isFenced: true, env: { VIBEBOX_ALLOW_HOSTS, ...more } })
const serve = (fetch, more = {}) => Bun.serve({ hostname: '127.0.0.1', port: 0, fetch, ...more })

// These two are judged as text. Nothing is sent to them.
test('an address is internal in whatever form it is written', () => {
  const internal =
    words(`0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.9.9.9 169.254.169.254 168.63.129.16 172.31.0.1
    192.168.1.1 192.0.0.170 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 fe80::1%eth0 fd00:ec2::254 fec0::1
    ff02::1 2002:7f00:1:: 2001::1 64:ff9b:1::808:808 ::ffff:0:a00:1 9.9.9.9 ::ffff:909:909 2606:4700::99`)
  const outside = words('8.8.8.8 172.32.0.1 100.128.0.1 2606:4700::1111 ::ffff:8.8.8.8 64:ff9b::808:808')
  const own = ['9.9.9.9', '2606:4700:0::99']
  expect([...internal, ...outside].filter((address) => isInternal(address, own))).toEqual(internal)
  const alike = fc.property(fc.ipV4(), fc.constantFrom('::ffff:', '64:ff9b::'), (address, prefix) => {
    expect(isInternal(prefix + address, [])).toBe(isInternal(address, []))
  })
  fc.assert(alike, { seed: 1, numRuns: 500 })
})

test('the operator allows names, addresses and ranges, with a port or on all', () => {
  const rules = readAllowances('Gitea:3000, *.corp.example 10.1.0.0/16,192.168.0.0/24:443 fd00::/8 [::1]:25')
  const isAllowed = (text) => {
    const [host, port, address] = text.split('|')
    return rules.some((allows) => allows({ host, port: Number(port) }, address))
  }
  const open = words(`gitea|3000|172.18.0.2 a.corp.example|1|10.9.0.1 x|22|10.1.2.3 x|22|::ffff:10.1.2.3
    x|443|192.168.0.9 x|80|fd12::1 localhost|25|::1`)
  const closed = words(`gitea|22|172.18.0.2 notgitea|3000|172.18.0.2 evilcorp.example|1|10.9.0.1 x|22|10.2.0.1
    x|80|192.168.0.9 localhost|26|::1 localhost|25|127.0.0.1`)
  expect([...open, ...closed].filter(isAllowed)).toEqual(open)
  for (const wrong of words('* http://gitea gitea:0 gitea:70000 10.0.0.0/33 gitea/8 10.1'))
    expect(() => readAllowances(wrong)).toThrow('VIBEBOX_ALLOW_HOSTS takes')
})

test('a fenced fetch reaches only what is allowed, by a redirect too, and takes no token along', async () => {
  const heard = []
  await using inner = serve(({ headers }) => (heard.push(headers.get('authorization')), new Response('inner')))
  await using outer = serve(({ url }) => {
    const { pathname } = new URL(url)
    if (pathname === '/flood') return new Response(new Uint8Array(65 * 2 ** 20))
    const location = { '/in': inner.url.href, '/file': `file://${import.meta.path}` }[pathname] ?? url
    return new Response(null, { status: 302, headers: { location } })
  })
  const send = fetchFor(allowing(outer.url.host))
  for (const host of ['127.0.0.1', 'localhost', '127.1', '0x7f000001', '[::ffff:127.0.0.1]'])
    await expect(send(`http://${host}:${inner.port}/`)).rejects.toThrow('is an internal address')
  await expect(send(`${outer.url}in`)).rejects.toThrow(`${inner.url.host} is an internal address`)
  await expect(send(`${outer.url}file`)).rejects.toThrow('Only http')
  await expect(send(`${outer.url}loop`)).rejects.toMatchObject({ code: 'TooManyRedirects' })
  await expect((await send(`${outer.url}flood`)).text()).rejects.toThrow('larger than 64 MB')
  expect((await send(`${outer.url}in`, { redirect: 'manual' })).status).toBe(302)
  expect(heard).toEqual([])

  const both = fetchFor(allowing(`${outer.url.host} localhost:${inner.port} ${inner.url.host}`))
  const headers = { authorization: 'made-up' }
  expect(await (await both(`${outer.url}in`, { headers })).text()).toBe('inner')
  await both(`http://localhost:${inner.port}/`, { headers })
  expect(heard).toEqual([null, 'made-up'])
})

test('the certificate is checked against the name, though the address is dialled', async () => {
  const [key, cert] = ['key', 'cert'].map((name) => join(scratch(), name))
  const request = words(`openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost
    -addext subjectAltName=DNS:localhost -days 1`)
  expect(Bun.spawnSync([...request, '-keyout', key, '-out', cert]).exitCode).toBe(0)
  const tls = { key: await Bun.file(key).text(), cert: await Bun.file(cert).text() }
  await using server = serve(({ headers }) => new Response(headers.get('host')), { tls })
  const send = (host, ca?) => fetchFor(allowing(server.url.host))(`https://${host}:${server.port}/`, { tls: { ca } })
  expect(await (await send('localhost', tls.cert)).text()).toBe(`localhost:${server.port}`)
  await expect(send('127.0.0.1', tls.cert)).rejects.toMatchObject({ code: 'ERR_TLS_CERT_ALTNAME_INVALID' })
  await expect(send('localhost')).rejects.toMatchObject({ code: expect.stringContaining('SELF_SIGNED') })

  const names = []
  const SNICallback = (name, done) => (names.push(name), done(null))
  using smtp = await smtpServer({ ...tls, secure: true, SNICallback })
  const settings = { ...smtp.settings, host: 'localhost', security: 'tls' }
  await expect(sendMail(allowing(`127.0.0.1:${settings.port}`), settings, 'made-up')).rejects.toThrow(/self.signed/i)
  expect([names, smtp.logins]).toEqual([['localhost'], []])
})
