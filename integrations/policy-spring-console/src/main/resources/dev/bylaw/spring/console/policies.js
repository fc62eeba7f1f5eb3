// The policies in force in the viewer's tenant.
import { get } from './api.js';
import { code, counted, empty, facts, fill, h, heading, loader, text } from './dom.js';
import { editorView } from './editor.js';
import { address, onNewVersion, parameter } from './page.js';

const GROUPS = { stored: 'Your tenant’s own', configured: 'The application’s', tools: 'Tool policies' };

export function policiesView(session) {
  if (parameter('edit') != null) {
    return editorView(session, parameter('edit'));
  }
  const list = h('div.stack');
  const load = loader(list);
  const search = h('input', { type: 'search', placeholder: 'Search', 'aria-label': 'Search', oninput: () => fill(list, groups()) });
  const create = h('a.button.primary', { href: address('policies', { edit: '' }), hidden: true }, 'New policy');
  let all = {};

  function groups() {
    const sought = search.value.trim().toLowerCase();
    const shown = Object.entries(GROUPS).flatMap(([group, title]) => {
      const policies = (all[group] ?? []).filter((policy) => words(policy).includes(sought));
      const open = policies.length === 1 || group === 'stored';
      return policies.length === 0 ? [] : h('section',
        h('h2.group-title', title),
        h('div.card.policies', policies.map((policy) => row(policy, open, group === 'stored' && all.mayEdit))));
    });
    return shown.length > 0 ? shown : empty('No policy matches', 'Change the search.');
  }

  const refresh = () => load(async () => {
    all = await get('policies');
    create.hidden = !all.mayEdit;
    return groups();
  });

  refresh();
  onNewVersion(list, refresh);
  return [heading('Policies', 'Those in force in your tenant, and where each is written.', search, create), list];
}

function words({ id, condition, rules }) {
  return [id, condition, ...rules.flatMap((rule) => [rule.name, rule.actions, rule.except, rule.match, rule.condition])].join(' ').toLowerCase();
}

function row(policy, open, editable) {
  const inside = h('div.body');
  const show = () => fill(inside,
    facts([['Applies to', audience(policy)], ['Only if', condition(policy)], ['Default', policy.otherwise?.replace('_', ' ')]]),
    policy.rules.length > 0 && h('ol.steps', policy.rules.map(rule)),
    editable && h('a.button', { href: address('policies', { edit: policy.id }) }, 'Edit'));
  return h('details', { open, ontoggle: show },
    h('summary',
      h('strong', code(policy.id)),
      h('span.muted', counted(policy.rules.length, policy.otherwise ? 'rule' : 'statement')),
      h('span.position', text(policy.position))),
    inside);
}

function audience({ otherwise, agents, channels, shared, held, roles, users }) {
  const some = (...pairs) => pairs.filter(([count]) => count > 0).map((pair) => counted(...pair)).join(' and ');
  if (otherwise) {
    return some([agents, 'agent'], [channels, 'channel']) || 'Every agent and channel';
  }
  const attached = some([roles, 'role'], [users, 'user']);
  const who = held ? `Those who hold it${attached && `, and ${attached}`}` : 'Everyone';
  return `${who}, in ${shared ? 'every' : 'your'} tenant`;
}

function condition({ condition: written, match, withheld }) {
  return withheld ? h('em', 'Not shown, as it may name other tenants or their users') : (written ?? match) && code(written ?? match);
}

function rule(it) {
  const names = (list) => list?.length > 0 && code(list.join(', '));
  return h(`li.matched.${it.effect}`,
    h('span.verdict', it.limit ? 'limit' : it.effect.replace('require_', '')),
    h('span.rule', code(it.name), h('span.position', text(it.position))),
    h('span.detail', facts([['Action', names(it.actions)], ['Except', names(it.except)], [it.actions ? 'If' : 'Match', condition(it)]])));
}
