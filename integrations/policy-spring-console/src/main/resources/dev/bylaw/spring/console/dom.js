// Every node of the page is made here, and text only ever becomes a text node.

// Characters that hide or reorder their neighbours, which could disguise a command.
const INVISIBLE = /((?![\n\t ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}])/u;

/** Makes an element from 'tag.class', optional attributes and listeners, and children. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (typeof value === 'function') {
        element.addEventListener(name.slice('on'.length), value);
      } else if (value !== false && value != null) {
        element.setAttribute(name, value === true ? '' : value);
      }
    }
  }
  return fill(element, children);
}

/** Replaces an element's children. Lists are flattened, and null and false are left out. */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false) {
      fragment.append(child);
    }
  }
  element.replaceChildren(fragment);
  return element;
}

/** Text that a user wrote, with its invisible characters spelt out. */
export function text(value) {
  const parts = String(value).split(INVISIBLE);
  return h('bdi', parts.map((part, index) => (index % 2 ? h('mark', codePoint(part)) : part)));
}

function codePoint(character) {
  return `U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
}

export function code(value) {
  return h('code', text(value));
}

export function heading(title, lead, ...controls) {
  return h('div.heading',
    h('div', h('h1', { tabindex: -1 }, title), h('p.lead', lead)),
    controls.length > 0 && h('div.controls', controls));
}

export function empty(title, hint) {
  return h('div.empty', h('h2', title), h('p', hint));
}

export function failure(error) {
  return h('p.failure', { role: 'alert' }, text(error.message));
}

export function field(label, control, hint) {
  return h('label.field', h('span.label', label, hint && h('span.hint', ` ${hint}`)), control);
}

/** One of a few choices. These are radio buttons, so the arrow keys work. */
export function choice(name, label, options, selected, onchange) {
  return h('div.choice', { role: 'radiogroup', 'aria-label': label },
    Object.entries(options).map(([value, title]) =>
      h('label',
        h('input', { type: 'radio', name, value, checked: value === selected, onchange: () => onchange(value) }),
        h('span', title))));
}

/** A list of names and values, without the pairs that have no value. */
export function facts(pairs) {
  const present = pairs.filter(([, value]) => value);
  return present.length > 0
    && h('dl.facts', present.map(([name, value]) => [h('dt', name), h('dd', value)]));
}

/** A tool's arguments. */
export function values(list) {
  return list.length > 0 && h('dl.values',
    list.map((value) => [h('dt', text(value.name)), h('dd', text(value.text || '""'))]));
}

/** '1 role' or '2 roles'. */
export function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

const UNITS = [['day', 86400], ['hour', 3600], ['minute', 60]];

/** An instant as '5 minutes ago' or 'in 2 hours'. */
export function relativeTime(instant) {
  const seconds = (new Date(instant) - Date.now()) / 1000;
  const [unit, size] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? [];
  const soon = seconds > 5 ? 'in under a minute' : 'just now';
  return time(instant, unit ? new Intl.RelativeTimeFormat('en').format(Math.round(seconds / size), unit) : soon);
}

export function clockTime(instant) {
  const date = new Date(instant);
  const today = date.toDateString() === new Date().toDateString();
  return time(instant, today
    ? date.toLocaleTimeString([], { hourCycle: 'h23' })
    : date.toLocaleDateString([], { month: 'short', day: 'numeric' }));
}

function time(instant, label) {
  return h('time', { datetime: instant, title: new Date(instant).toLocaleString() }, label);
}

let toastTimer;

export function toast(...message) {
  const element = fill(document.getElementById('toast'), message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element), 6000);
}

/** Returns a function that fills an element from a request, unless a later one has overtaken it. */
export function loader(element) {
  let latest = 0;
  return async (render) => {
    const turn = ++latest;
    element.setAttribute('aria-busy', 'true');
    const content = await render().catch(failure);
    if (turn === latest) {
      fill(element, content).removeAttribute('aria-busy');
    }
  };
}
