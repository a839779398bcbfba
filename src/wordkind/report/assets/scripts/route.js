// Where the reader is. It lives in the address, so that Back and reloading work.

export function route(name) {
  return new URLSearchParams(location.hash.slice(1)).get(name);
}

/** A whole number from the address, if it is below `limit`. */
export function routeNumber(name, limit) {
  const value = route(name);
  return /^\d+$/.test(value) && Number(value) < limit ? Number(value) : null;
}

/** Change some parts of the address; null removes one. */
export function go(changes) {
  const parts = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) parts.delete(name);
    else parts.set(name, value);
  }
  location.hash = parts;
}
