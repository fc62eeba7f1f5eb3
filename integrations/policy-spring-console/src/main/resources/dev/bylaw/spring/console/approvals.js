// The inbox of tool calls that wait for a person. While it is open, no card moves or is redrawn.
import { get } from './api.js';
import { Card, STATUSES } from './card.js';
import { choice, counted, empty, failure, fill, h, heading, loader } from './dom.js';
import { address, go, parameter, poll } from './page.js';

// Comments that are not sent yet, which outlast a turn of the page.
const comments = new Map();

export function approvalsView(session) {
  const content = h('div.stack', { tabindex: -1 });
  const load = loader(content);
  const sought = parameter('id');
  let status = 'pending';
  let redrawn = false;

  const cardOf = (request) => new Card(request, session, comments, redrawn);
  const open = (place) => load(async () => {
    const page = status === 'pending' ? await waiting(place ?? '', cardOf, turn) : await ended(status, place ?? 0, cardOf, turn);
    redrawn = true;
    return page;
  });
  const turn = (label, place) => h('button', { onclick: () => open(place()).then(() => content.focus()) }, label);

  if (sought) {
    load(async () => one(sought, cardOf));
  } else {
    open();
  }
  const find = h('input', {
    type: 'search', name: 'approval', value: sought, placeholder: 'Find by id', 'aria-label': 'Find by id',
    onchange: () => go(address('approvals', find.value.trim() ? { id: find.value.trim() } : {})),
  });
  return [
    heading('Approvals', 'Tool calls that wait for a person. An approval lets the same call run once.',
      find,
      sought
        ? h('a.button', { href: address('approvals') }, 'All that wait')
        : [
          choice('status', 'Status', STATUSES, status, (chosen) => {
            status = chosen;
            open();
          }),
          h('button', { onclick: () => open() }, 'Refresh'),
        ]),
    content,
  ];
}

const fetchOne = (id) => get('approval', { id });

async function one(id, cardOf) {
  const card = cardOf(await fetchOne(id));
  poll(card.element, () => fetchOne(id).then((request) => card.update(request), () => {}));
  return card.element;
}

/** A page begins at a request, and not at a number, so answers shift nothing out of sight. */
async function waiting(from, cardOf, turn) {
  const count = h('p.count', { role: 'status' });
  const list = h('div.stack.inbox');
  const end = h('div');
  const cards = new Map();
  let next;
  const first = turn('Oldest', () => '');
  const newer = turn('Newer', () => next);

  const update = async () => {
    const page = await get('approvals/waiting', { from });
    const listed = new Map(page.requests.map((request) => [request.id, request]));
    next = page.next;
    for (const request of page.requests) {
      if (!cards.has(request.id)) {
        const card = cardOf(request);
        cards.set(request.id, card);
        list.append(card.element);
      }
    }
    fill(count, page.total > 0 && [h('strong', counted(page.total, 'request')), ' waiting, oldest first',
      page.before > 0 && `; ${page.before} on earlier pages`]);
    document.title = `${page.total > 0 ? `(${page.total}) ` : ''}Approvals · Bylaw`;
    fill(end, cards.size === 0 && page.total === 0 && empty('Nothing is waiting', 'A call that needs approval will appear here.'));
    first.hidden = page.before === 0;
    newer.hidden = next == null;
    await Promise.all([...cards].filter(([, card]) => card.isPending()).map(async ([id, card]) =>
      card.update(listed.get(id) ?? await fetchOne(id).catch(() => null))));
  };
  await update();
  poll(list, () => update().catch((error) => fill(count, failure(error))));
  return [count, list, end, h('div.controls', first, newer)];
}

async function ended(status, page, cardOf, turn) {
  const { requests, hasNext } = await get('approvals', { status, page });
  return [
    requests.map((request) => cardOf(request).element),
    requests.length === 0 && empty(`No ${page > 0 ? 'older ' : ''}${status} requests`, 'Requests are kept for a while after they end.'),
    h('div.controls', page > 0 && turn('Newer', () => page - 1), hasNext && turn('Older', () => page + 1)),
  ];
}
