// This instance's latest decisions in the viewer's tenant.
import { get } from './api.js';
import { choice, clockTime, code, empty, facts, fill, h, heading, loader, text, values } from './dom.js';
import { badge, explanation, wasApproved } from './explanation.js';
import { address } from './page.js';
import { tryAgain } from './try.js';

const FILTERS = { all: 'All', refused: 'Not allowed', tools: 'Tool calls' };
const TESTS = { all: () => true, refused: (decision) => severity(decision) > 1, tools: (decision) => decision.tool };
const SEVERITIES = { allow: 0, require_approval: 2, rate_limited: 3, deny: 4 };

export function decisionsView(session) {
  const list = h('div');
  const search = h('input', { type: 'search', placeholder: 'Search', 'aria-label': 'Search', oninput: () => fill(list, rows()) });
  const load = loader(list);
  let groups = [];
  let filter = 'all';

  function rows() {
    const sought = search.value.trim().toLowerCase();
    const shown = groups.filter((group) => group.some(TESTS[filter]) && group.some((decision) => words(decision).includes(sought)));
    if (shown.length === 0) {
      return groups.length === 0
        ? empty('No decisions yet', 'They appear here as the application is used.')
        : empty('No decision matches', 'Change the search or the filter.');
    }
    return h('div.card.log',
      h('div.columns', { 'aria-hidden': 'true' }, ['Time', 'Outcome', 'Call', 'Caller', 'Decided by'].map((name) => h('span', name))),
      shown.map((group) => row(group, session)));
  }

  const refresh = () => load(async () => {
    const byRequest = Map.groupBy(await get('decisions'), (decision) => decision.requestId ?? decision);
    groups = [...byRequest.values()].map((group) => group.reverse());
    return rows();
  });

  refresh();
  return [
    heading('Decisions', 'The latest on this instance, a row for each request. Open one to see why.',
      search,
      choice('filter', 'Filter', FILTERS, filter, (chosen) => {
        filter = chosen;
        fill(list, rows());
      }),
      h('button', { onclick: refresh }, 'Refresh')),
    list,
  ];
}

function severity(decision) {
  return wasApproved(decision) ? 1 : SEVERITIES[decision.outcome];
}

/** The kind of a call, its name, and its command or arguments in brief. */
function brief({ request, action, resourceType, resourceId, tool }) {
  if (tool) {
    return ['Tool', tool.toolName, tool.command ?? tool.arguments.map((argument) => `${argument.name}=${argument.text}`).join(' ')];
  }
  return action ? ['Action', action, resourceId && `${resourceType} ${resourceId}`] : [request.method, request.path];
}

function words(decision) {
  const { principal, by, reason, approvalId } = decision;
  return [...brief(decision), principal?.id ?? 'anonymous', by, reason, approvalId].join(' ').toLowerCase();
}

function title(decision) {
  const [kind, name, detail] = brief(decision);
  return [h('span.kind', text(kind)), code(name), detail && h('code.muted', text(detail))];
}

/** The decisions of one request, in order. The strictest speaks for all; of equal ones, a tool's or the first. */
function row(group, session) {
  const weight = (decision) => 2 * severity(decision) + (decision.tool ? 1 : 0);
  const strictest = group.reduce((most, decision) => (weight(decision) > weight(most) ? decision : most));
  const [first] = group;
  const inside = h('div');
  const open = () => fill(inside, group.map((decision) => h('div.inside',
    group.length > 1 && h('p.part', badge(decision), h('span.call', title(decision))),
    h('section', h('h2', 'Why'), explanation(decision)),
    call(decision, session))));
  return h('details', { ontoggle: open },
    h('summary',
      clockTime(first.time),
      h('span.outcome', badge(strictest)),
      h('span.call', title(first), strictest !== first && h('span.then', title(strictest))),
      h('span.caller', strictest.principal ? text(strictest.principal.id) : h('em', 'anonymous')),
      h('span.by', strictest.by ? code(strictest.by) : h('em', 'no rule'))),
    inside);
}

function call(decision, session) {
  const { request, action, resourceType, resourceId, tool, principal, approvalId } = decision;
  const command = tool?.command && !tool.arguments.some((argument) => argument.text === tool.command)
    ? [{ name: 'command', text: tool.command }]
    : [];
  return h('section',
    h('h2', 'Call'),
    facts([
      ['Request', request && code(`${request.method} ${request.path}`)],
      ['Address', request?.remoteIp && code(request.remoteIp)],
      ['Action', action && code(action)],
      ['Resource', resourceType && code([resourceType, resourceId].join(' ').trim())],
      ['Tool', tool && code(tool.toolName)],
      ['Agent', tool && [text(tool.agentId), ' on ', text(tool.sender.channelId)]],
      ['Risk', tool?.riskLevel],
      ['Caller', principal && text(principal.id)],
      ['Roles', principal?.roles && text(principal.roles.join(', '))],
      ['Approval', approvalId && (session.actions.includes('approval:read')
        ? h('a', { href: address('approvals', { id: approvalId }) }, code(approvalId))
        : code(approvalId))],
    ]),
    tool && values([...command, ...tool.arguments]),
    session.actions.includes('console:try') && h('button', { onclick: () => tryAgain(decision) }, 'Try this call'));
}
