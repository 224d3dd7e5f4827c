// What VibeBox reads of Claude Code's stream-json output. Lines of any other type are passed over.
import type { Block } from '../../../contracts/messages.ts'

export interface ApiUsage {
  input_tokens?: number
  output_tokens?: number
  cache_read_input_tokens?: number
  cache_creation_input_tokens?: number
}

export type StreamEvent =
  | { type: 'message_start'; message: { model: string; usage: ApiUsage } }
  | { type: 'content_block_delta'; delta: { text?: string } }
  | { type: 'message_delta'; delta: { stop_reason: string }; usage: ApiUsage }
  | { type: 'message_stop' }

export interface McpMessage {
  id?: number
  method: string
  params?: { protocolVersion?: string; _meta?: Record<string, string> }
}

export type ControlRequest =
  | { subtype: 'hook_callback'; callback_id: 'call' | 'batch'; tool_use_id: string }
  | { subtype: 'can_use_tool'; tool_use_id: string }
  | { subtype: 'mcp_message'; message: McpMessage }

export interface Retry {
  type: 'system'
  subtype: 'api_retry'
  attempt: number
  retry_delay_ms: number
  error: string
  usage_limit?: { resets_at: number }
}

export type Line =
  | { type: 'control_request'; request_id: string; request: ControlRequest }
  | { type: 'control_cancel_request' }
  | { type: 'control_response'; response: { request_id: string; response?: unknown; error?: string } }
  | { type: 'stream_event'; event: StreamEvent }
  /** One block of a reply. With `error` it is Claude Code's own account of a failure. */
  | { type: 'assistant'; message: { content: Block[] }; error?: string; session_id: string; uuid: string }
  | { type: 'user'; message: { content: string | Block[] } }
  | { type: 'rate_limit_event'; rate_limit_info: { status: string; resetsAt?: number; isUsingOverage?: boolean } }
  | Retry
  | { type: 'result'; is_error: boolean; result?: string; errors?: string[] }

export interface Account {
  subscriptionType?: string
  tokenSource?: string
  apiKeySource?: string
  apiProvider?: string
}

/** The answer to `initialize`. */
export interface Hello {
  account?: Account
  hooks_applied?: boolean
  hook_on_failure_supported?: boolean
}
