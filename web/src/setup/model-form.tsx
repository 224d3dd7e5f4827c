import { ExternalLink, Plug } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Setup } from '../../../src/contracts/api-setup.ts'
import type { ProviderInfo } from '../../../src/contracts/connection.ts'
import { useAct, useRead } from '../api/hooks.ts'
import { Actions, Button } from '../ui/button.tsx'
import { Choices } from '../ui/choices.tsx'
import { Field } from '../ui/field.tsx'
import { dollars } from '../ui/format.ts'
import { Details } from '../ui/page.tsx'
import { Loaded, Notice, Problem } from '../ui/states.tsx'
import { toast } from '../ui/toasts.tsx'

interface ModelFormProps {
  onConnected(): void
  /** More buttons, beside the form's own. */
  children?: ReactNode
}

function priceOf(usd: number | null): string {
  if (usd === null) return 'Counts towards your subscription.'
  return usd === 0 ? 'Free.' : `Roughly ${dollars(Math.max(usd, 0.01))} an app.`
}

function Steps({ provider: { needsKey, steps, link } }: { provider: ProviderInfo }): ReactNode {
  return (
    <div className="space-y-2 rounded-xl bg-sunken p-4">
      <p className="font-semibold">{needsKey ? 'How to get a key' : 'How to set it up'}</p>
      {needsKey && <p className="text-sm text-muted">A key is a long password that lets VibeBox use your account.</p>}
      <ol className="list-decimal space-y-1 pl-5 marker:font-bold">
        {steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      <a href={link} target="_blank" rel="noreferrer" className="link inline-flex items-center gap-1.5">
        Go to {new URL(link).host}
        <ExternalLink size={16} role="img" aria-label="(in a new tab)" />
      </a>
    </div>
  )
}

type FormProps = ModelFormProps & { provider: ProviderInfo; saved: Setup['connection'] }

function ProviderForm({ provider, saved, onConnected, children }: FormProps): ReactNode {
  const { id, title, models, needsKey, addressHint } = provider
  const [model, setModel] = useState(saved?.model ?? models[0]!.id)
  const [key, setKey] = useState('')
  const [baseUrl, setBaseUrl] = useState(saved?.baseUrl ?? '')
  const connect = useAct('PUT /api/connection', ({ ok, message }) => ok && (toast(message), onConnected()))
  return (
    <form
      className="space-y-5"
      onSubmit={(event) => {
        event.preventDefault()
        connect.mutate({ body: { provider: id, model, key, baseUrl } })
      }}
    >
      <Choices
        legend="Which model?"
        options={models.map((each) => ({
          value: each.id,
          label: each.title,
          hint: `${each.note}. ${priceOf(each.appCostUsd)}`,
        }))}
        value={model}
        onChange={setModel}
      />
      <Steps provider={provider} />
      {needsKey && (
        <Field
          label="Your key"
          type="password"
          autoComplete="off"
          placeholder={saved?.hasKey ? 'Leave empty to keep the saved key' : 'Paste it here'}
          hint={`It is kept on this computer and sent only to ${baseUrl.trim() ? 'the address below' : title}, along with what you ask for.`}
          value={key}
          onChange={setKey}
        />
      )}
      <Details summary={provider.defaultBaseUrl ? 'Another model or address' : 'Another model'}>
        <Field label="The model’s exact name" spellCheck={false} value={model} onChange={setModel} />
        {provider.defaultBaseUrl && (
          <Field
            label="Address"
            hint={addressHint ?? 'Only if you were given one.'}
            placeholder={provider.defaultBaseUrl}
            spellCheck={false}
            value={baseUrl}
            onChange={setBaseUrl}
          />
        )}
      </Details>
      <Problem error={connect.error} />
      {connect.data?.ok === false && <Notice tone="bad">{connect.data.message}</Notice>}
      <Actions>
        <Button type="submit" tone="primary" icon={Plug} isBusy={connect.isPending}>
          {connect.isPending ? 'Testing…' : 'Test and connect'}
        </Button>
        {children}
      </Actions>
    </form>
  )
}

export function ModelForm(props: ModelFormProps): ReactNode {
  const [chosen, setChosen] = useState<string>()
  return (
    <Loaded query={useRead('GET /api/setup', {})}>
      {({ providers, connection }) => {
        const provider = providers.find(({ id }) => id === (chosen ?? connection?.provider)) ?? providers[0]!
        const saved = connection?.provider === provider.id ? connection : null
        return (
          <div className="space-y-5">
            <div className="sm:[&_fieldset>div]:grid-cols-2">
              <Choices
                legend="Whose AI would you like to use?"
                options={providers.map(({ id, title, summary }) => ({ value: id, label: title, hint: summary }))}
                value={provider.id}
                onChange={setChosen}
              />
            </div>
            {/* A new form for each provider, so that a key typed for one is never sent to another. */}
            <ProviderForm key={provider.id} provider={provider} saved={saved} {...props} />
          </div>
        )
      }}
    </Loaded>
  )
}
