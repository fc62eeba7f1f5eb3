// The console's calls to the server.

const REFUSALS = {
  401: 'You are signed out. Reload the page to sign in.',
  403: 'The policies do not allow you to do this.',
  429: 'Too many requests. Try again shortly.',
};

export function get(path, query = {}) {
  return send(`${path}?${new URLSearchParams(query)}`, {});
}

/** Spring Security's token goes in the form, where each of its token handlers accepts it. */
export async function post(path, fields) {
  const { csrf } = await get('session');
  return send(path, { method: 'POST', body: new URLSearchParams({ ...fields, ...csrf }) });
}

async function send(path, options) {
  const response = await fetch(new URL(`api/${path}`, import.meta.url), {
    ...options,
    headers: { 'X-Requested-With': 'XMLHttpRequest', Accept: 'application/json' },
    redirect: 'manual',
  }).catch(() => {
    throw new Error('The server cannot be reached.');
  });
  if (response.ok) {
    return response.json();
  }
  const status = response.type === 'opaqueredirect' ? 401 : response.status;
  const problem = await response.json().catch(() => ({}));
  throw new Error(REFUSALS[status] ?? problem.detail ?? `The server answered ${status}.`);
}
