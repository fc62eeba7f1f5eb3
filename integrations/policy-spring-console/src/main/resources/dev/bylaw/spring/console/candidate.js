// Where a second version of the policies would answer real calls differently.
import { get } from './api.js';
import { code, counted, empty, fill, h, heading, loader, relativeTime, text } from './dom.js';
import { outcomeBadge } from './explanation.js';
import { poll } from './page.js';

const CHANGES = { opened: 'Would open', refused: 'Would refuse', filtered: 'Would filter otherwise' };

export function candidateView() {
  const content = h('div.stack');
  let shown;
  const render = (state) => {
    shown = JSON.stringify(state.differences);
    return [h('div', status(state)), differences(state)];
  };
  loader(content)(async () => render(await get('candidate')));
  poll(content, () => get('candidate').then((state) => {
    if (shown === JSON.stringify(state.differences)) {
      fill(content.firstChild, status(state));
    } else {
      fill(content, render(state));
    }
  }, () => {}));
  return [heading('Candidate', 'A second version of the policies is asked about each call on this instance. It decides nothing.'), content];
}

function status({ version, failure, compared, unknown }) {
  return [
    failure && h('div.failure', h('strong', 'The candidate’s files were refused'), ' ', relativeTime(failure.since), '.',
      failure.error && h('pre', text(failure.error))),
    version && h('p.lead', 'Candidate ', code(version),
      compared == null ? ' has no count of your calls yet.' : ` has been compared on ${counted(compared, 'call')}, the console’s own included.`,
      unknown > 0 && ` ${counted(unknown, 'other')} could not be compared.`),
  ];
}

function differences({ version, differences: all }) {
  if (all.length === 0) {
    return version
      ? empty('No difference so far', 'That says nothing of calls that nobody has made.')
      : empty('No candidate is loaded', 'Nothing is compared until its files load.');
  }
  const side = (label, outcome, by) => [h('dt', label), h('dd', outcomeBadge(outcome), ' ', by ? code(by) : h('em', 'no rule'))];
  return all.map((it) => h('article.card.request',
    h('header',
      h('h2', code(it.call)),
      h(`span.badge.${it.change}`, CHANGES[it.change]),
      h('span.when', counted(it.count, 'call'), ' · last ', relativeTime(it.time), ' by ', text(it.caller ?? 'an anonymous caller'))),
    it.change === 'filtered'
      ? h('p.why', 'Its query would get another filter, and so may return other rows.')
      : h('dl.facts', side('In force', it.was, it.by), side('Candidate', it.would, it.wouldBy))));
}
