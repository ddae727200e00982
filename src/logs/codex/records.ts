import { type Fields, fields, isFields, text } from "../json.js";

/** One record, with the same type and fields whichever release of Codex wrote it. */
export interface Entry {
  readonly type: string;
  readonly payload: Fields;
}

/** Newer logs write an event as a completed item. Their fields agree, but for a message's text. */
const ITEM_EVENTS: ReadonlyMap<string, string> = new Map([
  ["UserMessage", "user_message"],
  ["AgentMessage", "agent_message"],
  ["CommandExecution", "exec_command_end"],
  ["FileChange", "patch_apply_end"],
  ["McpToolCall", "mcp_tool_call_end"],
  ["EnteredReviewMode", "entered_review_mode"],
  ["ExitedReviewMode", "exited_review_mode"],
]);

/** Types of record that repeat another, or hold nothing for the digest. */
export const UNUSED_TYPES: ReadonlySet<string> = new Set(
  `state world_state inter_agent_communication inter_agent_communication_metadata token_usage_record
  reasoning ghost_snapshot compaction compaction_summary context_compaction tool_search_call
  tool_search_output image_generation_call agent_reasoning agent_reasoning_raw_content
  context_compacted thread_settings_applied thread_goal_updated undo_completed web_search_end
  image_generation_end sub_agent_activity guardian_assessment view_image_tool_call
  collab_agent_spawn_end collab_agent_interaction_end collab_waiting_end collab_close_end
  collab_resume_end dynamic_tool_call_request dynamic_tool_call_response
  HookPrompt Reasoning DynamicToolCall CollabAgentToolCall SubAgentActivity
  WebSearch ImageView ImageGeneration Extension Sleep ContextCompaction`.split(/\s+/),
);

export function entryOf(record: Fields): Entry {
  const type = text(record.type);
  // The oldest logs have no envelope: a header, and then the model's items as they are.
  if (!isFields(record.payload)) {
    const isHeader = type === "" && "id" in record && "timestamp" in record;
    return { type: isHeader ? "session_meta" : type || text(record.record_type), payload: record };
  }
  const { payload } = record;
  if (type !== "event_msg" && type !== "response_item") return { type, payload };
  // Among the model's items, this is what one agent sent to another.
  if (type === "response_item" && payload.type === "agent_message")
    return { type: "inter_agent_communication", payload };
  if (payload.type !== "item_completed") return { type: text(payload.type), payload };
  const item = fields(payload.item);
  return {
    type: ITEM_EVENTS.get(text(item.type)) ?? text(item.type),
    payload: { call_id: item.id, turn_id: payload.turn_id, ...item },
  };
}
