// One approval request, and the buttons that answer it.
import { post } from './api.js';
import { code, failure, fill, h, relativeTime, text, toast, values } from './dom.js';
import { address } from './page.js';

export const STATUSES = { pending: 'Pending', approved: 'Approved', used: 'Used', rejected: 'Rejected', expired: 'Expired' };

// Longer than a double click, and than it takes to notice that the list has changed.
const SETTLE_MILLIS = 1000;

/** A card stays where it is when it changes, and no smaller, so that no other moves under the pointer. */
export class Card {
  element = h('article.card.request', { tabindex: -1 });
  #request;
  #session;
  #comments;
  #sending = false;

  /** A card that appears while the page is in use may do so under a click, so at first it takes none. */
  constructor(request, session, comments, sudden) {
    this.#session = session;
    this.#comments = comments;
    this.#draw(request);
    if (sudden) {
      settle(this.element);
    }
  }

  isPending() {
    return this.#request.status === 'pending';
  }

  /** Takes the request as the server has it now, or null if that will not say. */
  update(request) {
    const state = ({ status, approvedBy, canApprove, gone }) => String([status, approvedBy, canApprove, gone]);
    const now = request ?? { ...this.#request, gone: true };
    if (this.#sending) {
      return;
    }
    if (state(now) === state(this.#request)) {
      fill(this.element.querySelector('.when'), when(now));
    } else {
      this.#redraw(now);
    }
  }

  #draw(request) {
    this.#request = request;
    fill(this.element, content(request), this.isPending() && this.#answers(request));
  }

  #redraw(request) {
    const height = () => this.element.getBoundingClientRect().height;
    const before = height();
    this.element.style.minHeight = `${before}px`;
    this.#draw(request);
    settle(height() > before + 1 ? this.element.parentElement : this.element);
  }

  /** No form, so that Enter in the comment answers nothing. */
  #answers(request) {
    const { user } = this.#session;
    const own = request.sender === user;
    if (request.gone) {
      return h('footer', h('p', 'This request can no longer be read.'));
    }
    if (!request.canApprove && !own) {
      const approved = request.approvedBy.includes(user);
      return h('footer', h('p', approved ? 'You have approved this request.' : 'The policies do not let you answer this request.'));
    }
    const comment = h('input', {
      maxlength: 2000, placeholder: 'Comment (optional)', 'aria-label': 'Comment', value: this.#comments.get(request.id),
      oninput: () => this.#comments.set(request.id, comment.value),
    });
    const problem = h('div.problem');
    const answer = (verb) => () => this.#answer(verb, comment.value).catch((error) => fill(problem, failure(error)));
    return h('footer',
      own && !request.canApprove ? h('p', 'This is your own call, so somebody else must approve it.') : comment,
      h('button.reject', { onclick: answer('reject') }, 'Reject'),
      request.canApprove && h('button.primary', { onclick: answer('approve') }, 'Approve'),
      problem);
  }

  async #answer(verb, comment) {
    if (this.#sending) {
      return;
    }
    this.#sending = true;
    try {
      const request = this.#request;
      const { user } = this.#session;
      const { status } = await post(`approvals/${request.id}/${verb}`, { comment });
      toast(verb === 'approve' ? 'Approved ' : 'Rejected ', text(request.tool), ' for ', text(request.sender));
      this.#comments.delete(request.id);
      const approvedBy = verb === 'approve' ? [...request.approvedBy, user] : request.approvedBy;
      const ended = status !== 'pending' && { expiresAt: null, decidedBy: user, decidedAt: new Date().toISOString(), comment };
      this.#redraw({ ...request, ...ended, status, approvedBy, canApprove: false });
      this.element.focus({ preventScroll: true });
    } finally {
      this.#sending = false;
    }
  }
}

function settle(element) {
  const buttons = [...element?.querySelectorAll('button') ?? []];
  const disable = (disabled) => buttons.forEach((button) => button.toggleAttribute('disabled', disabled));
  disable(true);
  setTimeout(() => disable(false), SETTLE_MILLIS);
}

function when({ status, requestedAt, expiresAt }) {
  const lapses = expiresAt != null && (status === 'pending' || status === 'approved');
  return [relativeTime(requestedAt), lapses && [' · expires ', relativeTime(expiresAt)]];
}

function content(request) {
  return [
    h('header',
      h('h2', code(request.tool)),
      h(`span.badge.${request.status}`, STATUSES[request.status]),
      h('span.when', when(request))),
    h('p.origin', 'Asked by ', h('strong', text(request.sender)), ' through agent ', h('strong', text(request.agent)),
      ' on ', h('strong', text(request.channel)), ' · ',
      h('a.id', { href: address('approvals', { id: request.id }), tabindex: -1 }, code(request.id))),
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
