// Asks the policies about a call that is never run.
import { post } from './api.js';
import { choice, empty, field, fill, h, heading, loader } from './dom.js';
import { badge, explanation } from './explanation.js';

const KINDS = { request: 'Request', action: 'Action', tool: 'Tool' };
const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];
const RISKS = ['', 'low', 'medium', 'high', 'critical'];
const BLANK = { kind: 'request', method: 'GET', agent: 'default', channel: 'http' };

// What the form holds, which outlives a visit to another view.
let draft = { ...BLANK };

/** Opens the form with what was kept of a decided call. */
export function tryAgain({ request, action, tool, principal }) {
  const members = tool?.arguments.map(({ name, text, string }) => [name, string ? JSON.stringify(text) : text]);
  draft = {
    ...BLANK,
    kind: Object.keys(KINDS).find((kind) => ({ request: !action && request, action, tool })[kind]),
    ...request,
    action,
    ...(tool && { ...tool, agent: tool.agentId, channel: tool.sender.channelId, arguments: object(members) }),
    user: principal?.id,
    roles: principal?.roles?.join(', '),
    authorities: principal?.authorities?.filter((name) => !principal.roles?.some((role) => name.endsWith(role))).join(', '),
    policies: principal?.policies?.join(', '),
  };
  location.hash = 'try';
}

export function tryView(session) {
  const result = h('div.result', { 'aria-live': 'polite' }, empty('No call tried yet', 'Describe a call and its caller to see what the policies say.'));
  const load = loader(result);
  const details = h('div.fields', callFields());
  const submit = async (event) => {
    event.preventDefault();
    await load(async () => {
      const decision = await post('try', { call: asCase() });
      return h('div.card.answer', h('h2', badge(decision)), explanation(decision));
    });
    result.scrollIntoView({ block: 'nearest' });
  };
  return [
    heading('Try a call', 'Ask the policies in force. Nothing runs, and no rate limit is used up.'),
    h('div.split',
      h('form.card', { onsubmit: submit },
        h('fieldset', h('legend', 'Call'),
          choice('kind', 'Kind of call', KINDS, draft.kind, (kind) => {
            draft.kind = kind;
            fill(details, callFields());
          }),
          details),
        h('fieldset', h('legend', session.tenant ? 'Caller, in your tenant' : 'Caller'), callerFields()),
        h('button.primary', 'Decide')),
      result),
  ];
}

function callFields() {
  if (draft.kind === 'request') {
    return [
      h('div.pair.narrow-first', field('Method', select('method', METHODS)), field('Path', input('path', '/orders/42', true))),
      field('Client address', input('remoteIp', '127.0.0.1')),
      field('Headers', area('headers', '{"X-Team": "billing"}'), 'JSON'),
    ];
  }
  if (draft.kind === 'action') {
    return [
      field('Action', input('action', 'order:refund', true)),
      field('Resource', area('resource', '{"total": 120}'), 'JSON'),
    ];
  }
  return [
    h('div.pair', field('Tool', input('toolName', 'exec', true)), field('Risk', select('riskLevel', RISKS))),
    field('Command', area('command', 'git status')),
    field('Arguments', area('arguments', '{"path": "/srv/notes.txt"}'), 'JSON'),
    h('div.pair', field('Agent', input('agent', '', true)), field('Channel', input('channel', '', true))),
  ];
}

function callerFields() {
  return h('div.fields',
    h('div.pair', field('User', input('user', 'anonymous')), field('Roles', input('roles', 'SUPPORT, MANAGER'))),
    h('details', { open: Boolean(draft.authorities || draft.policies || draft.attributes) },
      h('summary', 'Authorities, policies and attributes'),
      h('div.fields',
        h('div.pair', field('Authorities', input('authorities', 'SCOPE_orders')), field('Policies held', input('policies', ''))),
        field('Attributes', area('attributes', '{"region": "eu"}'), 'JSON'))));
}

function bound(element, name) {
  element.name = name;
  element.value = draft[name] ?? '';
  element.spellcheck = false;
  element.autocapitalize = 'off';
  element.addEventListener('input', () => {
    draft[name] = element.value;
  });
  return element;
}

function input(name, placeholder, required) {
  return bound(h('input', { placeholder, required }), name);
}

function area(name, placeholder) {
  return bound(h('textarea', { placeholder, rows: 2 }), name);
}

function select(name, options) {
  return bound(h('select', options.map((value) => h('option', { value }, value || 'none'))), name);
}

/** The draft as a suite's case. JSON fields go in as typed, since parsing would round numbers. */
function asCase() {
  const calls = {
    request: () => [['request', object([word('method'), word('path'), word('remoteIp'), json('headers')])]],
    action: () => [word('action'), json('resource')],
    tool: () => [['tool', object([
      word('toolName'), word('command'), word('riskLevel'), json('arguments'), word('agent', 'agentId'),
      ['sender', JSON.stringify({ channelId: draft.channel.trim(), senderId: draft.user?.trim() ?? '' })],
    ])]],
  };
  const caller = [word('user', 'id'), list('roles'), list('authorities'), list('policies'), json('attributes')];
  if (!caller[0] && caller.some(Boolean)) {
    throw new Error('Name a user: an anonymous caller has no roles or attributes.');
  }
  return object([...calls[draft.kind](), caller[0] && ['principal', object(caller)]]);
}

function object(members) {
  return `{${members.filter(Boolean).map(([key, value]) => `${JSON.stringify(key)}: ${value}`).join(', ')}}`;
}

function word(name, key = name) {
  return draft[name]?.trim() && [key, JSON.stringify(draft[name].trim())];
}

function list(name) {
  return draft[name]?.trim() && [name, JSON.stringify(draft[name].split(',').map((item) => item.trim()).filter(Boolean))];
}

function json(name) {
  if (!draft[name]?.trim()) {
    return null;
  }
  try {
    JSON.parse(draft[name]);
  } catch (error) {
    throw new Error(`The field '${name}' is not valid JSON: ${error.message}`);
  }
  return [name, draft[name]];
}
