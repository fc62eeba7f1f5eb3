// Edits one of the tenant's stored policies. Only a text that has been compared can be saved.
import { get, post } from './api.js';
import { code, failure, field, fill, h, heading, loader, relativeTime, text, toast } from './dom.js';
import { address, go } from './page.js';

const CHANGES = { opened: 'Opens', refused: 'Refuses', unknown: 'Not known' };
const CHECK_AFTER_MILLIS = 600;

// What was typed and not saved, with the revision that it began from, by policy.
const drafts = new Map();
addEventListener('beforeunload', (event) => drafts.size > 0 && event.preventDefault());

export function editorView(session, id) {
  const back = h('a.button', { href: address('policies') }, 'All policies');
  if (id === '') {
    return [heading('New policy', 'It applies to your tenant only, within what the application lets tenants grant.', back), naming()];
  }
  const content = h('div');
  const reload = () => loader(content)(async () => editor(id, await get('stored', { id }), reload));
  reload();
  return [heading(['Edit ', text(id)], 'See what a change opens and refuses before you save it.', back), content];
}

function naming() {
  const id = h('input', { name: 'id', required: true, maxlength: 255, pattern: '.*\\S.*', placeholder: 'auditors' });
  const next = (event) => {
    event.preventDefault();
    go(address('policies', { edit: id.value.trim() }));
  };
  return h('div.split', h('form.card', { onsubmit: next },
    field('Id', id),
    h('p.note', 'The id of a deleted policy brings back its history.'),
    h('button.primary', 'Continue')));
}

function editor(id, stored, reload) {
  const revision = drafts.get(id)?.revision ?? stored.revision;
  const source = h('textarea', { name: 'text', 'aria-label': 'Policy', spellcheck: 'false', autocapitalize: 'off', wrap: 'off' });
  const gutter = h('div.gutter', { 'aria-hidden': 'true' });
  const errors = h('div.errors', { 'aria-live': 'polite' });
  const review = h('div.review', { 'aria-live': 'polite' });
  const showErrors = loader(errors);
  const showReview = loader(review);
  let timer;

  const number = (problems) => {
    const lines = source.value.split('\n');
    source.rows = Math.max(12, lines.length + 1);
    fill(gutter, lines.map((_, i) => h(problems.some(({ line }) => line === i + 1) ? 'div.wrong' : 'div', String(i + 1))));
  };
  const report = (checked, problems) => {
    if (checked === source.value) {
      number(problems);
    }
    return problems.map((problem) => inPlace(problem, checked, source));
  };
  const changed = () => {
    const typed = source.value;
    if (typed === stored.text) {
      drafts.delete(id);
    } else {
      drafts.set(id, { text: typed, revision });
    }
    number([]);
    showReview(async () => null);
    clearTimeout(timer);
    timer = setTimeout(
      () => showErrors(async () => report(typed, (await post('stored/check', { id, text: typed })).problems)), CHECK_AFTER_MILLIS);
  };

  /** Asks for a change, and shows its problems if it has any. */
  const ask = async (path, change) => {
    clearTimeout(timer);
    const answer = await post(path, { id, revision, ...change });
    showErrors(async () => report(change.text ?? '', answer.problems));
    return answer.problems.length === 0 && answer;
  };
  const save = (change) => () => showReview(async () => {
    if (await ask('stored/save', change)) {
      drafts.delete(id);
      toast(change.deletes ? 'Deleted ' : 'Saved ', text(id), '. The change is in force.');
      reload();
    }
  });
  const compare = (change) => showReview(async () => {
    const answer = await ask('stored/compare', change);
    return answer && comparison(answer, h('button.primary', { onclick: save(change) }, change.deletes ? 'Delete the policy' : 'Save'));
  }).then(() => review.scrollIntoView({ block: 'nearest' }));
  const restore = (earlier) => get('stored', { id, revision: earlier }).then((old) => {
    source.value = old.text;
    changed();
    compare({ text: source.value });
  }, (error) => fill(review, failure(error)));
  const discard = () => {
    drafts.delete(id);
    reload();
  };

  source.value = drafts.get(id)?.text ?? stored.text;
  source.addEventListener('input', changed);
  number([]);
  return h('div.editing',
    h('div.stack',
      h('div.card.source', gutter, source),
      errors,
      h('div.controls',
        h('button.compare', { onclick: () => compare({ text: source.value }) }, 'Compare and save…'),
        h('button', { onclick: discard }, 'Discard changes'),
        stored.revision > 0 && h('button.reject', { onclick: () => compare({ deletes: true }) }, 'Delete…')),
      review),
    history(stored, restore));
}

/** An error with its line. A click puts the cursor there. */
function inPlace({ line, column, message }, checked, source) {
  const lines = checked.split('\n');
  const at = lines.slice(0, Math.max(0, line - 1)).reduce((sum, before) => sum + before.length + 1, Math.max(0, column - 1));
  const jump = () => {
    source.focus();
    source.setSelectionRange(at, at);
  };
  return h('button.failure', { onclick: jump },
    line > 0 && h('strong', `Line ${line}: `), text(message),
    lines[line - 1]?.length < 200 && h('pre', text(lines[line - 1]), `\n${' '.repeat(Math.max(0, column - 1))}^`));
}

function comparison({ changes, more }, button) {
  return h('div.card.answer',
    h('h2', changes.length === 0 ? 'This opens and refuses nothing new' : 'What this changes'),
    changes.length > 0 && h('ol.steps', changes.map(({ kind, text: words, example }) => h(`li.matched.${kind}`,
      h('span.verdict', CHANGES[kind]),
      text(words),
      example && h('details.detail', h('summary', 'An example call'), code(example))))),
    more > 0 && h('p.note', `${more} more are not shown.`),
    
    h('div.controls', button));
}

function history({ revision: current, history: revisions }, restore) {
  return h('section.card.history',
    h('h2', 'History'),
    revisions.length === 0 && h('p.note', 'This policy has never been saved.'),
    h('ol', revisions.map(({ revision, author, savedAt, deleted }) => h('li',
      h('span', h('strong', `Revision ${revision}`), h('span.note', deleted ? 'Deleted by ' : 'Saved by ', text(author), ' ', relativeTime(savedAt))),
      revision === current ? h('span.badge.allow', 'In force') : !deleted && h('button', { onclick: () => restore(revision) }, 'Restore…')))));
}
