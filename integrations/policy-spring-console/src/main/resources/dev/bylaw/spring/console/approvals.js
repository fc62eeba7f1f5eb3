// The inbox of tool calls that wait for a person.
import { get, post } from './api.js';
import { choice, code, empty, failure, fill, h, heading, loader, relativeTime, text, toast, values } from './dom.js';

const STATUSES = { pending: 'Pending', approved: 'Approved', used: 'Used', rejected: 'Rejected', expired: 'Expired' };

// Longer than a double click, and than it takes to notice that the list has changed.
const SETTLE_MILLIS = 1000;

export function approvalsView(session) {
  const list = h('div.stack', { tabindex: -1 });
  const load = loader(list);
  let status = 'pending';

  const open = (page) => load(async () => {
    const { requests, hasNext } = await get('approvals', { status, page });
    let older = page + 1;
    // An answered request leaves the server's list, so older ones move up into this page.
    const answered = () => {
      older = page;
    };
    const cards = requests.map((request) => card(request, session, answered));
    if (list.hasChildNodes()) {
      settle(cards);
    }
    const turn = (label, to) => h('button', { onclick: () => open(to()).then(() => list.focus()) }, label);
    return [
      cards,
      requests.length === 0 && nothing(status),
      (page > 0 || hasNext) && h('div.controls',
        page > 0 && turn('Newer', () => page - 1), hasNext && turn('Older', () => older)),
    ];
  });

  open(0);
  return [
    heading('Approvals', 'Tool calls that the policies hold for a person. An approval lets the same call run once.',
      choice('status', 'Status', STATUSES, status, (chosen) => {
        status = chosen;
        open(0);
      }),
      h('button', { onclick: () => open(0) }, 'Refresh')),
    list,
  ];
}

/** A redraw may put a button under a click that was meant for another, so at first none takes one. */
function settle(cards) {
  const buttons = cards.flatMap((each) => [...each.querySelectorAll('button')]);
  const disable = (disabled) => buttons.forEach((button) => button.toggleAttribute('disabled', disabled));
  disable(true);
  setTimeout(() => disable(false), SETTLE_MILLIS);
}

function nothing(status) {
  return status === 'pending'
    ? empty('Nothing is waiting', 'A call that needs approval will appear here.')
    : empty(`No ${status} requests`, 'Requests are kept for a while after they end.');
}

/** An answered card stays where it is, and no smaller, so that no other moves under the pointer. */
function card(request, session, answered) {
  const element = h('article.card.request', { tabindex: -1 });
  const showOutcome = (outcome) => {
    element.style.minHeight = `${element.getBoundingClientRect().height}px`;
    const change = outcome.status === 'pending'
      ? { approvedBy: [...request.approvedBy, session.user] }
      : { expiresAt: null, decidedBy: session.user, decidedAt: new Date().toISOString(), ...outcome };
    fill(element, content({ ...request, ...change }));
    element.focus({ preventScroll: true });
    answered();
  };
  return fill(element, content(request), request.status === 'pending' && answers(request, session, showOutcome));
}

function content(request) {
  const lapses = request.expiresAt != null && (request.status === 'pending' || request.status === 'approved');
  return [
    h('header',
      h('h2', code(request.tool)),
      h(`span.badge.${request.status}`, STATUSES[request.status]),
      h('span.when', relativeTime(request.requestedAt), lapses && [' · expires ', relativeTime(request.expiresAt)])),
    h('p.origin', 'Asked by ', h('strong', text(request.sender)), ' through agent ', h('strong', text(request.agent)),
      ' on ', h('strong', text(request.channel))),
    values(request.values),
    request.reason && h('p.why', h('span', 'Held because'), text(request.reason)),
    needs(request),
    request.approvedBy.length > (request.decidedBy && request.status !== 'rejected' ? 1 : 0)
      && h('p.why', h('span', 'Approved so far'), text(request.approvedBy.join(', '))),
    request.decidedBy && h('footer',
      h('p', request.status === 'rejected' ? 'Rejected by ' : 'Approved by ', h('strong', text(request.decidedBy)), ' ',
        relativeTime(request.decidedAt), Boolean(request.comment) && [': ', h('q', text(request.comment))])),
  ];
}

/** Says nothing where one other person will do. */
function needs(request) {
  const own = request.needs.some((need) => need.byCaller);
  const others = Math.max(0, ...request.needs.filter((need) => !need.byCaller).map((need) => need.count));
  const who = [own && 'its sender', others > 0 && (others === 1 ? 'one other person' : `${others} other people`)];
  return (own || others > 1) && h('p.why', h('span', 'Needs approval by'), who.filter(Boolean).join(' and '));
}

/** No form, so that Enter in the comment answers nothing. */
function answers(request, session, showOutcome) {
  const own = request.sender === session.user;
  if (!request.canApprove && !own) {
    const approved = request.approvedBy.includes(session.user);
    return h('footer', h('p', approved ? 'You have approved this request.' : 'The policies do not let you answer this request.'));
  }
  const comment = h('input', { maxlength: 2000, placeholder: 'Comment (optional)', 'aria-label': 'Comment' });
  const problem = h('div.problem');
  let sending = false;
  const answer = (verb) => async () => {
    if (sending) {
      return;
    }
    sending = true;
    try {
      const fields = { comment: comment.value };
      const { status } = await post(`approvals/${request.id}/${verb}`, fields);
      toast(`${STATUSES[verb === 'approve' ? 'approved' : 'rejected']} `, text(request.tool), ' for ', text(request.sender));
      showOutcome({ status, ...fields });
    } catch (error) {
      fill(problem, failure(error));
      sending = false;
    }
  };
  return h('footer',
    own && !request.canApprove ? h('p', 'This is your own call, so somebody else must approve it.') : comment,
    h('button.reject', { onclick: answer('reject') }, 'Reject'),
    request.canApprove && h('button.primary', { onclick: answer('approve') }, 'Approve'),
    problem);
}
