// The inbox of tool calls that wait for a person.
import { get, post } from './api.js';
import { choice, code, empty, failure, fill, h, heading, loader, relativeTime, text, toast, values } from './dom.js';

const STATUSES = { pending: 'Pending', approved: 'Approved', used: 'Used', rejected: 'Rejected', expired: 'Expired' };

export function approvalsView(session) {
  const list = h('div.stack', { tabindex: -1 });
  const load = loader(list);
  let status = 'pending';

  const open = (page) => load(async () => {
    const { requests, hasNext } = await get('approvals', { status, page });
    const turn = (label, to) => h('button', { onclick: () => open(to).then(() => list.focus()) }, label);
    const answered = () => open(0).then(() => list.focus({ preventScroll: true }));
    return [
      requests.map((request) => card(request, session, answered)),
      requests.length === 0 && nothing(status),
      (page > 0 || hasNext) && h('div.controls', page > 0 && turn('Newer', page - 1), hasNext && turn('Older', page + 1)),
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

function nothing(status) {
  return status === 'pending'
    ? empty('Nothing is waiting', 'A call that needs approval will appear here.')
    : empty(`No ${status} requests`, 'Requests are kept for a while after they end.');
}

function card(request, session, answered) {
  const lapses = request.status === 'pending' || request.status === 'approved';
  return h('article.card.request',
    h('header',
      h('h2', code(request.tool)),
      h(`span.badge.${request.status}`, STATUSES[request.status]),
      h('span.when', relativeTime(request.requestedAt), lapses && [' · expires ', relativeTime(request.expiresAt)])),
    h('p.origin', 'Asked by ', h('strong', text(request.sender)), ' through agent ', h('strong', text(request.agent)),
      ' on ', h('strong', text(request.channel))),
    values(request.values),
    request.reason && h('p.why', h('span', 'Held because'), text(request.reason)),
    request.decidedBy && h('footer',
      h('p', request.status === 'rejected' ? 'Rejected by ' : 'Approved by ', h('strong', text(request.decidedBy)), ' ',
        relativeTime(request.decidedAt), request.comment && [': ', h('q', text(request.comment))])),
    request.status === 'pending' && answers(request, session, answered));
}

/** No form, so that Enter in the comment answers nothing. */
function answers(request, session, answered) {
  const own = request.sender === session.user;
  if (!request.canApprove && !own) {
    return h('footer', h('p', 'The policies do not let you answer this request.'));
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
      const { status } = await post(`approvals/${request.id}/${verb}`, { comment: comment.value });
      toast(`${STATUSES[status]} `, text(request.tool), ' for ', text(request.sender));
      answered();
    } catch (error) {
      fill(problem, failure(error));
      sending = false;
    }
  };
  return h('footer',
    own ? h('p', 'This is your own call, so somebody else must approve it.') : comment,
    h('button.reject', { onclick: answer('reject') }, 'Reject'),
    request.canApprove && h('button.primary', { onclick: answer('approve') }, 'Approve'),
    problem);
}
