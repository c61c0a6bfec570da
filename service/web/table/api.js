// The whole of this page's contact with the service. Paths are relative, for path prefixes.

export class Failure extends Error {
  /** `problem` is the server's refusal, if there was one. */
  constructor(message, problem = {}, retryAfter = 0) {
    super(message);
    Object.assign(this, { code: problem.code, pointer: problem.errors?.[0].pointer, retryAfter });
  }
}

/** POST `body`. `watch` is told of the request and its answer. */
export async function call(path, body, watch = () => {}) {
  const url = new URL(path, document.baseURI).href;
  const json = JSON.stringify(body);
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: json };
  // Not AbortSignal.timeout, which Safari has only from version 16.
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), 15_000);
  let response, answer;
  try {
    response = await fetch(url, { ...post, signal: patience.signal });
    // A proxy's own error page is not JSON.
    answer = await response.json().catch(() => undefined);
  } catch {
    throw new Failure("The server cannot be reached. Check your connection.");
  } finally {
    clearTimeout(timer);
    watch({ url, json, status: response?.status, answer });
  }
  if (response.ok && answer) return answer;
  const reason = answer?.detail ?? `The server's answer (${response.status}) could not be read.`;
  throw new Failure(reason, answer ?? {}, Number(response.headers.get("Retry-After")));
}
