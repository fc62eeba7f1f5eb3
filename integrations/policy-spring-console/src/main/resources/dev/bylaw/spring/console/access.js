// Endpoints, actions and tools against roles.
import { get } from './api.js';
import { code, empty, field, fill, h, heading, loader, text } from './dom.js';

const REACH = { always: 'Always', sometimes: 'Depends', never: 'Never' };
const GROUPS = { endpoints: 'Endpoints', actions: 'Actions', tools: 'Tools' };

export function accessView() {
  const content = h('div');
  const load = loader(content);
  const roles = h('input', { name: 'roles', placeholder: 'All that the policies name', onchange: refresh });
  const agent = h('select', { name: 'agent', onchange: refresh });
  const channel = h('select', { name: 'channel', onchange: refresh });

  function refresh() {
    load(async () => {
      const access = await get('access', { roles: roles.value, agent: agent.value, channel: channel.value });
      offer(agent, access.agents);
      offer(channel, access.channels);
      return table(access);
    });
  }

  refresh();
  return [
    heading('Access', 'How far a user gets with one role and nothing else.',
      field('Roles', roles), field('Agent', agent), field('Channel', channel)),
    content,
  ];
}

function offer(select, names) {
  if (select.options.length === 0) {
    fill(select, names.map((name) => h('option', name)));
  }
}

function table(access) {
  const groups = Object.keys(GROUPS).filter((group) => access[group].length > 0);
  if (groups.length === 0) {
    return empty('Nothing to list', 'The application has no endpoint, action or tool that the policies decide.');
  }
  const columns = ['Anonymous', 'No role', ...access.roles];
  return [
    h('div.card.scroll', { tabindex: 0, role: 'region', 'aria-label': 'Access by role' },
      h('table.access', groups.map((group) => h('tbody',
        h('tr.group', h('th', { scope: 'rowgroup' }, GROUPS[group]), columns.map((name) => h('th', { scope: 'col' }, text(name)))),
        access[group].map(row))))),
    h('p.note', '“Depends”: on the path, resource, arguments, time, a rate limit or an approval. ',
      'The application’s own Spring Security rules apply as well.',
      access.moreRoles > 0 && ` ${access.moreRoles} more roles are not shown; name them under Roles.`),
  ];
}

function row({ method, name, reach }) {
  return h('tr',
    h('th', { scope: 'row' }, method && h('span.kind', method), code(name)),
    reach.map((cell) => h('td', h(`span.reach.${cell}`, REACH[cell]))));
}
