// Talking to the server, whose routes are in workbench_server/routes.py.

const TOKEN = new URLSearchParams(location.search).get("token");
/** Asking, unlike waiting on an open connection, leaves room for any number of tabs. */
const POLL_MILLISECONDS = 200;

/** The server's latest status, and whether it still answers. */
export const server = { status: null, isLost: false };

/** The server's response. If it refuses, this throws its explanation. */
export async function send(method, path, { body, name, signal } = {}) {
  const query = new URLSearchParams({ token: TOKEN, ...(name && { name }) });
  const contents = body instanceof Blob ? body : JSON.stringify(body);
  let response;
  try {
    response = await fetch(`${path}?${query}`, { method, body: contents, signal });
  } catch (error) {
    throw signal?.aborted
      ? error
      : new Error("The workbench does not answer. Has it been stopped?");
  }
  if (response.ok || response.status === 409) return response;
  const isExplained = response.headers.get("Content-Type") === "application/json";
  throw new Error(isExplained ? (await response.json()).error : await response.text());
}

export async function get(path) {
  return (await send("GET", path)).json();
}

export async function post(path, body = {}) {
  return (await send("POST", path, { body })).json();
}

let wake = () => {};

/** Ask for the status now, and not at the next turn. */
export function pollNow() {
  wake();
}

/** Call `onStatus` with each status in turn, and `afterwards` even if the server is lost. */
export async function keepPolling(onStatus, afterwards) {
  // A browser slows the timers of a tab that is out of sight.
  document.addEventListener("visibilitychange", pollNow);
  for (;;) {
    const pause = new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, server.isLost ? 10 * POLL_MILLISECONDS : POLL_MILLISECONDS);
    });
    const status = await get("status").catch(() => null);
    Object.assign(server, { status: status ?? server.status, isLost: !status });
    if (status) await onStatus(status).catch(console.error);
    afterwards();
    await pause;
  }
}
