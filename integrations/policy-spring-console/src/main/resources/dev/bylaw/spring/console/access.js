// Endpoints, actions and tools against roles.
import { get } from './api.js';
import { code, empty, field, fill, h, heading, loader, text } from './dom.js';
import { laterCheck } from './explanation.js';
import { onNewVersion } from './page.js';

const REACH = { always: 'Always', sometimes: 'Depends', never: 'Never' };
const GROUPS = { endpoints: 'Endpoints', actions: 'Actions', tools: 'Tools' };

export function accessView() {
  const content = h('div');
  const load = loader(content);
  const roles = h('input', { name: 'roles', placeholder: 'All that the policies name', onchange: refresh });
  const agent = h('select', { name: 'agent', onchange: refresh });
  const channel = h('select', { name: 'channel', onchange: refresh });
  // A phone has room for one column, and this chooses it.
  const column = h('select', { name: 'column', onchange: () => choose(content, column.selectedIndex) });

  function refresh() {
    load(async () => {
      const access = await get('access', { roles: roles.value, agent: agent.value, channel: channel.value });
      const columns = ['Anonymous', 'No role', ...access.roles];
      offer(agent, access.agents, access.agents[0]);
      offer(channel, access.channels, access.channels[0]);
      offer(column, columns, columns[2] ?? columns[1]);
      return choose(h('div', table(access, columns)), column.selectedIndex);
    });
  }

  refresh();
  onNewVersion(content, refresh);
  return [
    heading('Access', 'How far the policies let a user get with one role and nothing else.',
      field('Roles', roles), field('Agent', agent), field('Channel', channel)),
    h('div.narrow', field('Show access for', column)),
    content,
  ];
}

function offer(select, names, usual) {
  const chosen = names.includes(select.value) ? select.value : usual;
  fill(select, names.map((value) => h('option', { value }, value))).value = chosen;
}

function choose(content, index) {
  for (const cell of content.querySelectorAll('tr > :not(:first-child)')) {
    cell.classList.toggle('aside', cell.cellIndex !== index + 1);
  }
  return content;
}

function table(access, columns) {
  const groups = Object.keys(GROUPS).filter((group) => access[group].length > 0);
  if (groups.length === 0) {
    return empty('Nothing to list', 'The application has no endpoint, action or tool that the policies decide.');
  }
  return [
    h('div.card.scroll', { tabindex: 0, role: 'region', 'aria-label': 'Access by role' },
      h('table.access', groups.map((group) => h('tbody',
        h('tr.group', h('th', { scope: 'rowgroup' }, GROUPS[group]), columns.map((name) => h('th', { scope: 'col' }, text(name)))),
        access[group].map(row))))),
    h('p.note', '“Depends”: on the user, path, resource, arguments, time, a rate limit, an approval or a later check. ',
      'The application’s own Spring Security rules and code apply as well.',
      access.moreRoles > 0 && ` ${access.moreRoles} more roles are not shown; name them under Roles.`),
  ];
}

function row({ method, name, later, reach }) {
  return h('tr',
    h('th', { scope: 'row' },
      h('span.name', method && h('span.kind', method), code(name)),
      later.map((check) => h('span.check', laterCheck(check)))),
    reach.map((cell) => h('td', h(`span.reach.${cell}`, REACH[cell]))));
}
