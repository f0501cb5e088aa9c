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

// The reply to `body`, as JSON. A file is sent as it is. An aborted `signal` ends the request.
export async function post(url, body, signal) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  const response = await fetch(url, { method: "POST", headers, body: isFile ? body : JSON.stringify(body), signal });
  if (response.ok) return response.json();
  const { error } = await response.json().catch(() => ({}));
  const isWriters = response.status === 502 && error; // askwell's own word on a writer that failed
  if (NOT_NOW.includes(response.status) && !isWriters) throw new Error(response.statusText);
  throw new Refusal(response.status, error);
}

// The result of `attempt`, which is made again every second until it succeeds, is aborted or meets a `Refusal`.
export async function untilAnswered(attempt, onRetry) {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!isLostConnection(error)) throw error;
      onRetry();
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
    }
  }
}

function isLostConnection(error) {
  return !(error instanceof Refusal || error.name === "AbortError");
}
