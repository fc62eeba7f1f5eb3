// The frame of the page: who is looking, at which policies, and which view is open.
import { get } from './api.js';
import { empty, failure, fill, h, relativeTime, text } from './dom.js';
import { address, go, isIdle, parameter, poll } from './page.js';
import { accessView } from './access.js';
import { approvalsView } from './approvals.js';
import { candidateView } from './candidate.js';
import { decisionsView } from './decisions.js';
import { policiesView } from './policies.js';
import { tryView } from './try.js';

const VIEWS = [
  { id: 'approvals', title: 'Approvals', action: 'approval:read', render: approvalsView },
  { id: 'decisions', title: 'Decisions', action: 'console:decisions', render: decisionsView },
  { id: 'try', title: 'Try a call', action: 'console:try', render: tryView },
  { id: 'access', title: 'Access', action: 'console:access', render: accessView },
  { id: 'policies', title: 'Policies', action: 'console:policies', render: policiesView },
  { id: 'candidate', title: 'Candidate', action: 'console:decisions', render: candidateView },
];

const element = (id) => document.getElementById(id);
const main = element('main');
const version = h('code');

function start(session) {
  const views = VIEWS.filter((view) => session.actions.includes(view.action) && (view.id !== 'candidate' || session.hasCandidate));
  fill(element('viewer'),
    h('span.version', 'Policies ', version),
    h('span.user', text(session.user), session.tenant && h('span.tenant', text(session.tenant))),
    session.signOut && h('button.quiet', { onclick: () => signOut(session) }, 'Sign out'));
  element('audit-mode').hidden = !session.auditOnly;
  keepCurrent(session);
  if (views.length === 0) {
    const actions = new Set(VIEWS.map((view) => view.action));
    fill(main, empty('Nothing to show you', `Each view needs an action: ${[...actions].join(', ')}.`));
    return;
  }
  show(views, session);
  addEventListener('popstate', () => {
    show(views, session);
    main.querySelector('h1').focus();
  });
}

function show(views, session) {
  const current = views.find((view) => view.id === parameter('view')) ?? views[0];
  fill(element('views'), views.map((view) =>
    h('a', { href: address(view.id), 'aria-current': view === current && 'page' }, view.title)));
  document.title = `${current.title} · Bylaw`;
  fill(main, current.render(session));
}

function keepCurrent(first) {
  let shown;
  const update = ({ version: now, failure: refused }) => {
    if (now !== version.textContent) {
      version.textContent = now;
      dispatchEvent(new Event('newversion'));
    }
    // Left alone while it is the same, so that its text can be selected.
    if (shown !== JSON.stringify(refused)) {
      shown = JSON.stringify(refused);
      fill(element('refused'), refused && [
        h('strong', 'A change to the policy files was refused'), ' ', relativeTime(refused.since),
        '. The last good version still decides.', refused.error && h('pre', text(refused.error)),
      ]);
    }
    fill(element('stale'));
  };
  const stale = (why) => fill(element('stale'), h('strong', 'This page is not being updated.'), ' ', why);
  update(first);
  poll(main, () => get('session').then(update, (error) => stale(error.message)));
  setInterval(() => isIdle() && stale('It goes on when you use it.'), 10_000);
}

/** A real form, so that the browser follows wherever the application sends it. */
async function signOut(session) {
  const { csrf } = await get('session').catch(() => session);
  const fields = Object.entries(csrf).map(([name, value]) => h('input', { type: 'hidden', name, value }));
  document.body.appendChild(h('form', { method: 'post', action: session.signOut }, fields)).submit();
}

addEventListener('click', (event) => {
  const link = event.target.closest('a[href^="?"]');
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    go(link.href);
  }
});

get('session').then(start, (error) => fill(main, failure(error)));
