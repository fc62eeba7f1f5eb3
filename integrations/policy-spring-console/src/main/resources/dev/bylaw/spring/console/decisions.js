// This instance's latest decisions in the viewer's tenant.
import { get } from './api.js';
import { choice, clockTime, code, empty, facts, fill, h, heading, loader, text, values } from './dom.js';
import { badge, explanation } from './explanation.js';
import { tryAgain } from './try.js';

const FILTERS = { all: 'All', refused: 'Not allowed', tools: 'Tool calls' };
const TESTS = { all: () => true, refused: (decision) => decision.outcome !== 'allow', tools: (decision) => decision.tool };

export function decisionsView(session) {
  const list = h('div');
  const search = h('input', { type: 'search', placeholder: 'Search', 'aria-label': 'Search', oninput: () => fill(list, rows()) });
  const load = loader(list);
  let decisions = [];
  let filter = 'all';

  function rows() {
    const sought = search.value.trim().toLowerCase();
    const shown = decisions.filter((decision) => TESTS[filter](decision) && words(decision).includes(sought));
    if (shown.length === 0) {
      return decisions.length === 0
        ? empty('No decisions yet', 'They appear here as the application is used.')
        : empty('No decision matches', 'Change the search or the filter.');
    }
    return h('div.card.log',
      h('div.columns', { 'aria-hidden': 'true' }, ['Time', 'Outcome', 'Call', 'Caller', 'Decided by'].map((name) => h('span', name))),
      shown.map((decision) => row(decision, session)));
  }

  const refresh = () => load(async () => {
    decisions = await get('decisions');
    return rows();
  });

  refresh();
  return [
    heading('Decisions', 'The latest on this instance. Open one to see why.',
      search,
      choice('filter', 'Filter', FILTERS, filter, (chosen) => {
        filter = chosen;
        fill(list, rows());
      }),
      h('button', { onclick: refresh }, 'Refresh')),
    list,
  ];
}

/** The kind of a call, its name, and its command or arguments in brief. */
function brief({ request, action, resourceType, resourceId, tool }) {
  if (tool) {
    return ['Tool', tool.toolName, tool.command ?? tool.arguments.map((argument) => `${argument.name}=${argument.text}`).join(' ')];
  }
  return action ? ['Action', action, resourceId && `${resourceType} ${resourceId}`] : [request.method, request.path];
}

function words(decision) {
  return [...brief(decision), decision.principal?.id ?? 'anonymous', decision.by, decision.reason].join(' ').toLowerCase();
}

function row(decision, session) {
  const [kind, name, detail] = brief(decision);
  return h('details',
    h('summary',
      clockTime(decision.time),
      h('span.outcome', badge(decision)),
      h('span.call', h('span.kind', text(kind)), code(name), detail && h('code.muted', text(detail))),
      h('span.caller', decision.principal ? text(decision.principal.id) : h('em', 'anonymous')),
      h('span.by', decision.by ? code(decision.by) : h('em', 'no rule'))),
    h('div.inside', h('section', h('h2', 'Why'), explanation(decision)), call(decision, session)));
}

function call(decision, session) {
  const { request, action, resourceType, resourceId, tool, principal } = decision;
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
      ['Approval', decision.approvalId && code(decision.approvalId)],
    ]),
    tool && values([...command, ...tool.arguments]),
    session.actions.includes('console:try') && h('button', { onclick: () => tryAgain(decision) }, 'Try this call'));
}
