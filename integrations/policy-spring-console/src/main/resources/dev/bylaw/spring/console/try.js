// Asks the policies about a call that is never run.
import { post } from './api.js';
import { choice, empty, field, fill, h, heading, loader, text } from './dom.js';
import { badge, explanation, laterCheck, outcomeBadge } from './explanation.js';
import { address, go, onNewVersion } from './page.js';

const KINDS = { request: 'Request', action: 'Action', tool: 'Tool' };
const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];
const RISKS = ['', 'low', 'medium', 'high', 'critical'];
const BLANK = { kind: 'request', method: 'GET', agent: 'default', channel: 'http' };
const PROSPECTS = { always: 'Allows', sometimes: 'Depends', never: 'Refuses' };

// What the form holds, which outlives a visit to another view.
let draft = { ...BLANK };

/** Opens the form with what was kept of a decided call. What was cut or masked is left out, and named. */
export function tryAgain({ request, action, resourceType, tool, principal, cut }) {
  const missing = [];
  const whole = (name, value) => {
    const damaged = value?.includes('***') || (cut.length > 0 && value?.length > 400);
    return damaged ? void missing.push(name) : value;
  };
  const members = tool?.arguments.map(({ name, text: value, string }) =>
    whole(`the argument '${name}'`, value) != null && [name, string ? JSON.stringify(value) : value]);
  draft = {
    ...BLANK,
    kind: tool ? 'tool' : action ? 'action' : 'request',
    ...(request && { ...request, path: whole('the path', request.path) }),
    action,
    ...(tool && {
      toolName: tool.toolName,
      riskLevel: tool.riskLevel,
      command: whole('the command', tool.command),
      agent: tool.agentId,
      channel: tool.sender.channelId,
      arguments: object(members),
    }),
    user: principal?.id,
    roles: principal?.roles?.join(', '),
    authorities: principal?.authorities?.filter((name) => !principal.roles?.some((role) => name.endsWith(role))).join(', '),
    policies: principal?.policies?.join(', '),
  };
  draft.needsCommand = missing.includes('the command');
  draft.missing = [
    ...missing,
    resourceType && 'the resource',
    ...['arguments', 'roles', 'authorities', 'policies'].map((list) => cut.includes(list) && `some ${list}`),
    request && 'any query, headers and cookies',
    tool && 'its metadata and conversation',
    principal && 'the caller’s attributes',
  ].filter(Boolean);
  go(address('try'));
}

export function tryView(session) {
  const result = h('div.result', { 'aria-live': 'polite' }, empty('No call tried yet', 'Describe a call and its caller to see what the policies say.'));
  const load = loader(result);
  let asked = false;
  const outdate = (why) => {
    if (asked) {
      asked = false;
      load(async () => empty(why, 'Press Decide for a new answer.'));
    }
  };
  const details = h('div.fields', callFields());
  const submit = async (event) => {
    event.preventDefault();
    asked = true;
    await load(async () => answer(await post('try', { call: asCase() })));
    result.scrollIntoView({ block: 'nearest' });
  };
  onNewVersion(result, () => outdate('The policies have changed'));
  return [
    heading('Try a call', 'Ask the policies in force. Nothing runs, and no rate limit is used up.'),
    draft.missing && h('p.notice', h('strong', 'This is not the whole call.'), ' Not kept: ', text(draft.missing.join('; ')),
      '. Fill in what the policies read, or the answer may differ from the real one.'),
    h('div.split',
      h('form.card', { onsubmit: submit, oninput: () => outdate('The form has changed') },
        h('fieldset', h('legend', 'Call'),
          choice('kind', 'Kind of call', KINDS, draft.kind, (kind) => {
            draft.kind = kind;
            fill(details, callFields());
          }),
          details),
        h('fieldset', h('legend', session.tenant ? 'Imagined caller, in your tenant' : 'Imagined caller'), callerFields()),
        h('button.primary', 'Decide')),
      result),
  ];
}

function answer(tried) {
  const later = tried.later ?? [];
  const first = tried.outside
    ? h('p', 'This path is outside ', h('code', 'policy.http.include'), ', so the policies are not asked about the request.')
    : explanation(tried);
  return h('div.card.answer',
    h('h2', outcomeBadge(tried.answer)),
    later.length > 0 && [
      h('h3', 'Later checks'),
      h('ol.steps.later', later.map((check) => h('li',
        h(`span.reach.${check.reach}`, PROSPECTS[check.reach]),
        h('span', laterCheck(check)),
        (check.kind === 'action' || check.kind === 'tool') && h('button.quiet', { onclick: () => tryCheck(check) }, 'Try it')))),
      h('h3', `The ${draft.kind === 'tool' ? 'tool call' : 'request'} itself `, !tried.outside && badge(tried)),
    ],
    first,
    tried.unserved && h('p.note', 'No controller is known to serve this request.'),
    draft.kind === 'request' && tried.answer !== 'deny' && h('p.note', 'The application’s own Spring Security rules and code may still refuse it.'));
}

/** Keeps the caller and the request, so that only the resource or the arguments are left to give. */
function tryCheck({ kind, name }) {
  draft = { ...draft, kind, missing: null, ...(kind === 'tool' ? { toolName: name } : { action: name }) };
  go(address('try'));
}

function callFields() {
  if (draft.kind === 'request') {
    return requestFields(true);
  }
  if (draft.kind === 'action') {
    return [
      field('Action', input('action', 'order:refund', true)),
      field('Resource', area('resource', '{"total": 120}'), 'JSON'),
      h('details', { open: Boolean(draft.path) }, h('summary', 'The request that it is part of'), h('div.fields', requestFields(false))),
    ];
  }
  return [
    h('div.pair', field('Tool', input('toolName', 'exec', true)), field('Risk', select('riskLevel', RISKS))),
    field('Command', area('command', 'git status', draft.needsCommand)),
    field('Arguments', area('arguments', '{"path": "/srv/notes.txt"}'), 'JSON'),
    h('div.pair', field('Agent', input('agent', '', true)), field('Channel', input('channel', '', true))),
  ];
}

function requestFields(required) {
  return [
    h('div.pair.narrow-first',
      field('Method', select('method', [...new Set([...METHODS, draft.method])])),
      field('Path and query', input('path', '/orders?page=2', required))),
    field('Client address', input('remoteIp', '127.0.0.1')),
    h('div.pair',
      field('Headers', area('headers', '{"X-Team": "billing"}'), 'JSON'),
      field('Cookies', area('cookies', '{"beta": "on"}'), 'JSON')),
  ];
}

function callerFields() {
  return h('div.fields',
    h('div.pair', field('Id', input('user', 'none: anonymous')), field('Roles', input('roles', 'SUPPORT, MANAGER'))),
    h('p.note', 'No account is looked up. The caller has only the roles and attributes that you give here.'),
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

function area(name, placeholder, required) {
  return bound(h('textarea', { placeholder, required, rows: 2 }), name);
}

function select(name, options) {
  return bound(h('select', options.map((value) => h('option', { value }, value || 'none'))), name);
}

/** The draft as a suite's case. JSON fields go in as typed, since parsing would round numbers. */
function asCase() {
  const request = () => ['request', object([word('method'), word('path'), word('remoteIp'), json('headers'), json('cookies')])];
  const calls = {
    request: () => [request()],
    action: () => [word('action'), json('resource'), word('path') && request()],
    tool: () => [['tool', object([
      word('toolName'), word('command'), word('riskLevel'), json('arguments'), word('agent', 'agentId'),
      ['sender', JSON.stringify({ channelId: draft.channel.trim(), senderId: draft.user?.trim() ?? '' })],
    ])]],
  };
  const caller = [word('user', 'id'), list('roles'), list('authorities'), list('policies'), json('attributes')];
  if (!caller[0] && caller.some(Boolean)) {
    throw new Error('Give the caller an id: an anonymous one has no roles or attributes.');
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
