// Why a call got its outcome, for recent decisions and for tried calls.
import { code, facts, h, text } from './dom.js';

const OUTCOMES = {
  allow: 'Allowed',
  deny: 'Denied',
  require_approval: 'Needs approval',
  rate_limited: 'Rate limited',
  depends: 'Depends on a later check',
};

/** Whether a call that needed approval had it, and ran. */
export function wasApproved({ refused, approvalId }) {
  return Boolean(approvalId) && !refused;
}

export function badge(decision) {
  return wasApproved(decision) ? h('span.badge.allow', 'Approved') : outcomeBadge(decision.outcome);
}

export function outcomeBadge(outcome) {
  return h(`span.badge.${outcome}`, OUTCOMES[outcome]);
}

/** A check that follows a call, in a few words. */
export function laterCheck({ kind, name, place, certain }) {
  const what = {
    action: [certain ? 'Checks ' : 'May check ', code(name)],
    tool: [certain ? 'Is decided as tool ' : 'May call tool ', code(name)],
    filter: 'Returns only the rows that the policies allow',
    code: ['May be refused by ', code(name)],
    unknown: 'Its code cannot be followed, so its checks are not known',
  }[kind];
  return [what, place && h('span.position', text(place))];
}

export function explanation(decision) {
  const { outcome, refused, approvalId, by, position, source, reason, cause, message, status, warnings, appliedRules, version } = decision;
  return [
    facts([
      ['Audit mode', outcome !== 'allow' && refused === false && !approvalId && 'The call went on regardless'],
      ['Reason', reason && text(reason)],
      ['Cause', cause && text(cause)],
      ['Message', message && text(message)],
      ['Status', status && code(String(status))],
      ['Decided by', by && [code(by), position && h('span.position', text(position))]],
      ...Object.entries(source ?? {}).map(([key, value]) => [key[0].toUpperCase() + key.slice(1), code(value)]),
      ['Warnings', warnings?.map((warning) => h('div', text(warning)))],
      ['Rules applied', !decision.steps && appliedRules && code(appliedRules.join(', '))],
      ['Version', version && code(version)],
    ]),
    decision.steps && steps(decision),
  ];
}

function steps({ steps, moreSteps }) {
  if (steps.length === 0) {
    return h('p.note', 'Nothing that applies to this caller covers the call.');
  }
  return [
    h('ol.steps', { 'aria-label': 'Steps of the decision' }, steps.map((step) =>
      h(step.matched ? `li.matched.${step.effect}` : 'li',
        h('span.verdict', step.matched ? 'Matched' : 'No match'),
        h('span.rule', code(`${step.policy}/${step.rule}`), h('span.effect', step.effect.replace('_', ' ')),
          step.position && h('span.position', text(step.position))),
        h('span.detail', text(step.detail))))),
    moreSteps > 0 && h('p.note', `${moreSteps} more are not shown.`),
  ];
}
