// Where the page is, and what keeps it up to date.

const PAUSE_MILLIS = 3000;
const IDLE_MILLIS = 15 * 60 * 1000;

/** A view's address. It is in the query, since a sign-in would lose a fragment. */
export function address(view, query = {}) {
  return `?${new URLSearchParams({ view, ...query })}`;
}

export function parameter(name) {
  return new URLSearchParams(location.search).get(name);
}

export function go(to) {
  history.pushState(null, '', to);
  dispatchEvent(new PopStateEvent('popstate'));
}

let lastInput = Date.now();
for (const type of ['pointermove', 'pointerdown', 'keydown', 'focus']) {
  addEventListener(type, () => {
    lastInput = Date.now();
  });
}

/** A page that nobody uses asks nothing, so that its session can end. */
export function isIdle() {
  return Date.now() - lastInput > IDLE_MILLIS;
}

/** Repeats a task while an element is in sight. A slow server is asked less often. */
export function poll(element, task, pause = PAUSE_MILLIS) {
  setTimeout(async () => {
    if (element.isConnected) {
      const start = performance.now();
      try {
        await (document.hidden || isIdle() || task());
      } finally {
        poll(element, task, Math.max(PAUSE_MILLIS, 10 * (performance.now() - start)));
      }
    }
  }, pause);
}

/** Calls back, while an element is on the page, whenever another version comes into force. */
export function onNewVersion(element, listener) {
  addEventListener('newversion', function heard() {
    if (element.isConnected) {
      listener();
    } else {
      removeEventListener('newversion', heard);
    }
  });
}
