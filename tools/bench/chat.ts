// The request and the reply that the suites about LLM calls send.
const turn = 'The "quick" brown fox jumps over the lazy dog.\n'.repeat(7);
const messages = Array.from({ length: 11 }, (_, index) => ({ role: index % 2 ? "assistant" : "user", content: turn }));

export const CHAT_BODY: string = JSON.stringify({ model: "m", messages, temperature: 1, options: { top_k: 40 } });

export const CHAT_REPLY: string = JSON.stringify({
  id: "1",
  model: "m",
  choices: [{ index: 0, message: { role: "assistant", content: turn }, finish_reason: "stop" }],
  usage: { prompt_tokens: 900, completion_tokens: 80 },
});
