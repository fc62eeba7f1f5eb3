// The frame of the page: who is looking, and which view is open.
import { get } from './api.js';
import { empty, failure, fill, h, text } from './dom.js';
import { accessView } from './access.js';
import { approvalsView } from './approvals.js';
import { decisionsView } from './decisions.js';
import { tryView } from './try.js';

const VIEWS = [
  { id: 'approvals', title: 'Approvals', action: 'approval:read', render: approvalsView },
  { id: 'decisions', title: 'Decisions', action: 'console:decisions', render: decisionsView },
  { id: 'try', title: 'Try a call', action: 'console:try', render: tryView },
  { id: 'access', title: 'Access', action: 'console:access', render: accessView },
];

const main = document.getElementById('main');

function start(session) {
  const views = VIEWS.filter((view) => session.actions.includes(view.action));
  fill(document.getElementById('viewer'),
    h('span.version', 'Policies ', h('code', session.version)),
    h('span.user', text(session.user), session.tenant && h('span.tenant', text(session.tenant))));
  document.getElementById('audit-mode').hidden = !session.auditOnly;
  if (views.length === 0) {
    fill(main, empty('Nothing to show you', `Each view needs an action: ${VIEWS.map((view) => view.action).join(', ')}.`));
    return;
  }
  show(views, session);
  addEventListener('hashchange', () => {
    show(views, session);
    main.querySelector('h1').focus();
  });
}

function show(views, session) {
  const current = views.find((view) => location.hash === `#${view.id}`) ?? views[0];
  fill(document.getElementById('views'), views.map((view) =>
    h('a', { href: `#${view.id}`, 'aria-current': view === current && 'page' }, view.title)));
  document.title = `${current.title} · Bylaw`;
  fill(main, current.render(session));
}

get('session').then(start, (error) => fill(main, failure(error)));
