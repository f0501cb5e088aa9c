// Calls to the server, which outlast a lost connection.

const RETRY_MS = 1000;
const NOT_NOW = [502, 503, 504]; // what a proxy or a full queue answers

// The server's own refusal. Sending the same again would not help.
export class Refusal extends Error {
  constructor(status, message) {
    super(message ?? "Something went wrong on the server. Its log has the cause.");
    this.status = status;
  }
}

// The reply to `body`, as JSON.
export async function post(url, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (response.ok) return response.json();
  if (NOT_NOW.includes(response.status)) throw new Error(response.statusText);
  throw new Refusal(response.status, (await response.json().catch(() => ({}))).error);
}

// The result of `attempt`, which is made again every second until it succeeds or meets a `Refusal`.
export async function untilAnswered(attempt, onRetry) {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      onRetry();
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
    }
  }
}
