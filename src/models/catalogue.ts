import type { ProviderId, ProviderInfo } from '../contracts/connection.ts'
import { priced } from './prices.ts'

const TYPICAL_APP = { inputTokens: 60_000, outputTokens: 6000 }

const suggest = (id: string, title: string, note: string, local = false): ProviderInfo['models'][number] => ({
  id,
  title,
  note,
  appCostUsd: priced(id, TYPICAL_APP, local).costUsd,
})

export const PROVIDERS: ProviderInfo[] = [
  {
    id: 'anthropic',
    title: 'Anthropic',
    summary: 'The makers of Claude. You pay them for what you use.',
    needsKey: true,
    defaultBaseUrl: 'https://api.anthropic.com',
    paints: false,
    models: [
      suggest('claude-sonnet-5-6', 'Claude Sonnet 5.6', 'A good choice for most apps'),
      suggest('claude-opus-5-6', 'Claude Opus 5.6', 'For harder apps'),
      suggest('claude-haiku-5-5', 'Claude Haiku 5.5', 'The cheapest, for simple apps'),
    ],
    steps: [
      'Sign in to the Claude Console, or make an account.',
      'Add a few dollars of credit under Billing. A Claude subscription does not cover this.',
      'Create a key under API keys, and copy it.',
    ],
    link: 'https://platform.claude.com/settings/keys',
  },
  {
    id: 'openai',
    title: 'OpenAI',
    summary: 'The makers of ChatGPT. You pay them for what you use. Can also paint pictures for your apps.',
    needsKey: true,
    addressHint: "Only for another service that works like OpenAI's, such as LM Studio. It usually ends in /v1.",
    defaultBaseUrl: 'https://api.openai.com/v1',
    paints: true,
    models: [
      suggest('gpt-6.2-sol', 'GPT-6.2 Sol', 'A good choice for most apps'),
      suggest('gpt-6.3-astra', 'GPT-6.3 Astra', 'For harder apps'),
      suggest('gpt-6.1-terra', 'GPT-6.1 Terra', 'Cheaper, for simple apps'),
    ],
    steps: [
      'Sign in to the OpenAI Platform, or make an account.',
      'Add a few dollars of credit under Billing. A ChatGPT subscription does not cover this.',
      'Create a key under API keys, and copy it.',
    ],
    link: 'https://platform.openai.com/api-keys',
  },
  {
    id: 'gemini',
    title: 'Google Gemini',
    summary: 'Has a small free allowance; beyond it you pay Google. A paid account can also paint pictures.',
    needsKey: true,
    defaultBaseUrl: 'https://generativelanguage.googleapis.com',
    paints: true,
    models: [
      suggest('gemini-3.8-flash', 'Gemini 3.8 Flash', 'A good choice for most apps'),
      suggest('gemini-4-argon', 'Gemini 4 Argon', 'For harder apps'),
    ],
    steps: [
      'Sign in to Google AI Studio with your Google account.',
      'Choose Create API key, and copy the key.',
      'On the free allowance Google may use what you send to improve its products. Set up billing to avoid that.',
    ],
    link: 'https://aistudio.google.com/apikey',
  },
  {
    id: 'ollama',
    title: 'Ollama',
    summary: 'Runs on your own computer: free and private, but slower, and it needs a lot of memory.',
    needsKey: false,
    addressHint: 'Only if Ollama runs on another computer.',
    defaultBaseUrl: 'http://127.0.0.1:11434',
    paints: false,
    models: [
      suggest('qwen3.5', 'Qwen 3.5', 'Needs about 14 GB of graphics memory', true),
      suggest('gemma4', 'Gemma 4', 'Needs about 12 GB of graphics memory', true),
    ],
    steps: ['Install Ollama and start it.', 'Download the model, for example with: ollama pull qwen3.5'],
    link: 'https://ollama.com/download',
  },
  {
    id: 'claude-code',
    title: 'Claude Code',
    summary: 'If you have it on this computer, your Claude subscription serves in place of a key.',
    needsKey: false,
    defaultBaseUrl: '',
    paints: false,
    models: [
      { id: 'default', title: 'Claude Code', note: 'The model that it is set to use', appCostUsd: null },
      { id: 'sonnet', title: 'Claude Code with Sonnet', note: 'A good choice for most apps', appCostUsd: null },
      { id: 'opus', title: 'Claude Code with Opus', note: 'For harder apps', appCostUsd: null },
    ],
    steps: ['Install Claude Code.', 'Open it, and log in with your Claude account. VibeBox never sees that login.'],
    link: 'https://claude.com/claude-code',
  },
]

export const providerInfo = (provider: ProviderId): ProviderInfo => PROVIDERS.find(({ id }) => id === provider)!
