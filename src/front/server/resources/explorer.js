// The explorer. The address holds the view and its fields, so that every result can be linked to.
// Text from users and from the server only ever becomes text nodes.
import { cellsRead } from './cayley.js';
import { heatMap } from './heatmap.js';

const MOST_LAWS_LISTED = 60;
const LARGEST_TABLE_SHOWN = 32;
const REFRESH_MILLISECONDS = 5000;
const TYPING_MILLISECONDS = 150;

const find = (selector) => document.querySelector(selector);
const address = (fields) => `#${new URLSearchParams(fields)}`;
const decideAddress = (hypothesis, goal) => address({ view: 'decide', hypothesis, goal });

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter((child) => child != null));
  return made;
}

async function post(operation, body) {
  const response = await fetch(`v1/${operation}`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${localStorage.token}` },
    body: JSON.stringify(body),
  });
  find('#sign-in').hidden = response.status !== 401;
  if (response.status === 401) throw new Error('Sign in first.');
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

const call = async (operation, body = {}) => (await post(operation, body)).json();
const ask = async (operation, body) => (await call(operation, body)).answers[0];

function verdict(answer, note) {
  const faults = answer.diagnostics.map(({ line, column, severity, message, hint }) =>
    element('li', { className: severity }, line ? `${line}:${column} ` : '', message, hint && ` (${hint})`));
  return [
    element('p', { className: 'verdict' }, element('strong', { className: answer.verdict }, answer.verdict),
      [answer.boundary, note].filter(Boolean).join(' · ')),
    faults.length ? element('ul', {}, faults) : null,
  ];
}

function grid(className, head, rows) {
  const top = element('tr', {}, head.map((name) => element('th', { scope: 'col' }, name)));
  return element('div', { className: 'scroll' },
    element('table', { className }, top, rows.map((cells) => element('tr', {}, cells))));
}

const records = (fields, list) =>
  grid('', fields, list.map((record) => fields.map((field) => element('td', {}, String(record[field] ?? '')))));

function cayleyTable(answer) {
  if (!answer.table || answer.table.length > LARGEST_TABLE_SHOWN) return null;
  const lit = cellsRead(answer);
  return grid('cayley', ['◇', ...answer.table.keys()], answer.table.map((row, x) => [
    element('th', { scope: 'row' }, x),
    ...row.map((value, y) => element('td', { className: lit.has(`${x},${y}`) ? 'lit' : '' }, value)),
  ]));
}

function lawList(title, laws, count) {
  const link = ({ name, law }) => element('li', {}, element('a', { href: address({ view: 'law', law: name }) }, name), ` ${law}`);
  return laws?.length
    ? [element('h2', {}, `${title} (${count})`), element('ul', { className: 'laws' }, laws.slice(0, MOST_LAWS_LISTED).map(link))]
    : [];
}

function underline(source, diagnostics) {
  return source.split('\n').flatMap((text, index) => {
    const fault = diagnostics.find(({ line }) => line === index + 1);
    if (!fault) return `${text}\n`;
    const characters = [...text];
    const start = Math.max(0, Math.min(fault.column, characters.length) - 1);
    return [characters.slice(0, start).join(''), element('mark', { className: fault.severity }, characters.slice(start).join('')), '\n'];
  });
}

let bundle;

// Each view gives the nodes of its result.
const views = {
  async decide({ hypothesis, goal }) {
    if (!hypothesis || !goal) {
      const example = (label, ...laws) => element('a', { href: decideAddress(...laws) }, label);
      return [element('p', {}, 'Try ', example('a proof', 'x = y*(x*y)', 'x = (y*x)*y'), ' or ',
        example('a countermodel', 'x*y = y*x', 'x*(y*z) = (x*y)*z'), '.')];
    }
    const answer = await ask('decide', { arguments: [hypothesis, goal] });
    const note = answer.route && `found by ${answer.route}`;
    if (!['true', 'false'].includes(answer.verdict)) return verdict(answer, note);
    const { text } = await call('decide', { arguments: [hypothesis, goal], format: 'text' });
    const table = cayleyTable(answer);
    const lines = text.split('\n').slice(1).filter((line) => !table || !/^[\s\d◇|│+─┼-]+$/u.test(line));
    return [...verdict(answer, note), table, table && element('p', {}, 'The goal fails on the lit cells.'),
      element('pre', { tabIndex: 0 }, lines.join('\n').replace(/^ {2}/gm, '').trim())];
  },

  async law({ law }) {
    if (!law) return [];
    const answer = await ask('show', { arguments: [law] });
    const lists = { class: 'Equivalent', dual: 'Dual', stronger: 'Nearest stronger', weaker: 'Nearest weaker', open_goals: 'Not known to follow' };
    return [...verdict(answer, answer.law),
      ...Object.entries(lists).flatMap(([field, title]) => lawList(title, answer[field], answer[`${field}_count`])),
      answer.table && element('h2', {}, 'Smallest known model'), cayleyTable(answer)];
  },

  async map({ order, seconds }) {
    if (!order) return [];
    const answer = await ask('map', { order, timeout: seconds ?? 0 });
    const picture = await createImageBitmap(await (await post('map', { order, timeout: 0, picture: '-' })).blob());
    const caption = element('p');
    const point = (row, column) => caption.replaceChildren(
      `E${row} ⇒ E${column}. Blue is true, pale is false, and red is open. Scroll to zoom, and click to decide.`);
    const pick = (row, column) => (location.hash = decideAddress(`E${row}`, `E${column}`));
    return [...verdict(answer, `${answer.laws} laws: ${answer.true} true, ${answer.false} false, ${answer.open} open`),
      heatMap(picture, answer.laws, point, pick), caption];
  },

  async aisp({ source = '' }) {
    if (find('#source').value !== source) find('#source').value = source;
    const files = { 'document.aisp': source };
    const [answer, rendering] = source ? await Promise.all([ask('aisp/validate', { files }), ask('aisp/render', { files })]) : [];
    if (find('#source').value !== source) return [];
    find('#underlines').replaceChildren(...underline(source, answer?.diagnostics ?? []));
    find('#english').textContent = rendering?.text ?? '';
    return answer ? verdict(answer, `${answer.tier} ${answer.tierName}`) : [];
  },

  async proof() {
    if (!bundle) return [];
    const answer = await ask('verify', { files: { 'bundle.proof': { base64: (await bundle.bytes()).toBase64() } } });
    return [...verdict(answer, answer.reason), records(['kind', 'claim_kind', 'signer', 'trusted'], answer.roots ?? []),
      ...(answer.roots ?? []).slice(0, 10).map(({ claim }) => element('pre', { tabIndex: 0 }, JSON.stringify(claim, null, 2)))];
  },

  async agents() {
    const { answers } = await call('agents');
    return [records(['id', 'state', 'generation', 'policy', 'budget', 'certificates', 'scars'], answers)];
  },

  async audit() {
    const answer = await ask('audit');
    return [...verdict(answer), records(['entries', 'certificates', 'vouched', 'untrusted', 'faults'], [answer])];
  },
};

let latest = 0;

async function show({ quietly } = {}) {
  const { token, ...fields } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (token) {
    localStorage.token = token;
    history.replaceState(null, '', address(fields));
  }
  const view = Object.hasOwn(views, fields.view) ? fields.view : 'decide';
  for (const section of document.querySelectorAll('section')) section.hidden = section.id !== view;
  for (const link of document.querySelectorAll('nav a')) link.ariaCurrent = link.hash === address({ view }) ? 'page' : null;
  for (const input of document.querySelectorAll(`#${view} [name]`)) input.value = fields[input.name] ?? input.value;

  const turn = ++latest;
  if (!quietly) find('#result').replaceChildren(element('p', {}, 'Working…'));
  const nodes = await views[view](fields).catch((error) => [element('p', { className: 'error' }, error.message)]);
  if (turn !== latest) return;
  find('#result').replaceChildren(...nodes.filter(Boolean));
  if (view === 'agents') setTimeout(() => turn === latest && show({ quietly: true }), REFRESH_MILLISECONDS);
}

for (const form of document.querySelectorAll('section form'))
  form.onsubmit = (event) => {
    event.preventDefault();
    history.pushState(null, '', address({ view: form.parentElement.id, ...Object.fromEntries(new FormData(form)) }));
    show();
  };

find('#sign-in').onsubmit = (event) => {
  event.preventDefault();
  localStorage.token = event.target.token.value.trim();
  show();
};

let typing;
find('#source').oninput = ({ target }) => {
  clearTimeout(typing);
  typing = setTimeout(() => {
    if (find('#aisp').hidden) return;
    history.replaceState(null, '', address({ view: 'aisp', source: target.value }));
    show({ quietly: true });
  }, TYPING_MILLISECONDS);
};
find('#source').onscroll = ({ target }) => (find('#underlines').scrollTop = target.scrollTop);

find('#proof').ondragover = (event) => event.preventDefault();
find('#proof').ondrop = find('#proof').onchange = (event) => {
  event.preventDefault();
  [bundle] = (event.dataTransfer ?? event.target).files;
  show();
};

addEventListener('hashchange', () => show());
show();
