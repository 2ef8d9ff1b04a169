// Names and reasons come from plugins. They are only ever set as textContent, so they cannot inject markup.
const POLL_MS = 250;
const EVENTS_SHOWN = 200;
const token = new URLSearchParams(location.search).get('token');
const seen = { frames: [], events: [], nextFrame: 0, nextEvent: 0, lost: false };
const byId = id => document.getElementById(id);
const millis = value => value === null ? 'not yet' : value.toFixed(2) + ' ms';
const count = value => value.toLocaleString('en');

async function request(method, path, parameters) {
  const response = await fetch(`${path}?${new URLSearchParams({ ...parameters, token })}`, { method });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

function command(path, parameters) {
  request('POST', path, parameters).then(() => '', error => error.message).then(text => setText(byId('trouble'), text));
}

/** Leaves unchanged text alone, so that it can be selected. */
function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** Reuses the row of each key, so that an open menu or a focused button survives a refresh. */
function fillTable(id, items, keyOf, fill) {
  const table = byId(id);
  const body = table.tBodies[0];
  const rows = new Map([...body.rows].map(row => [row.key, row]));
  const repeats = new Map();
  items.forEach((item, place) => {
    const name = keyOf(item);
    repeats.set(name, (repeats.get(name) ?? 0) + 1);
    const key = `${repeats.get(name)} ${name}`;
    const row = rows.get(key) ?? Object.assign(document.createElement('tr'), { key });
    rows.delete(key);
    while (row.cells.length < table.tHead.rows[0].cells.length) row.insertCell();
    if (body.rows[place] !== row) body.insertBefore(row, body.rows[place] ?? null);
    fill(item, row.cells).forEach((text, column) => text !== undefined && setText(row.cells[column], text));
  });
  rows.forEach(row => row.remove());
}

function buildAgentControls(agent, cells) {
  const steer = parameters => command('/agent', { name: agent.name, ...parameters });
  const bounds = [add(cells[6], 'select', { ariaLabel: 'At least' }), add(cells[7], 'select', { ariaLabel: 'At most' })];
  for (const { name } of agent.strategies) {
    add(cells[4], 'button', { value: name, onclick: () => steer({ mode: 'manual', strategy: name }) });
    bounds.forEach(select => add(select, 'option', { value: name, textContent: name }));
  }
  for (const select of bounds) {
    select.onchange = () => {
      // The bounds may not cross, so the other one moves along.
      if (bounds[0].selectedIndex > bounds[1].selectedIndex) bounds.forEach(each => each.value = select.value);
      steer({ mode: 'bounded', min: bounds[0].value, max: bounds[1].value });
    };
  }
  add(cells[8], 'button', { textContent: 'Free', onclick: () => steer({ mode: 'learning' }) });
}

function fillAgent(agent, cells) {
  if (!cells[4].firstChild) buildAgentControls(agent, cells);
  agent.strategies.forEach((strategy, place) => {
    const button = cells[4].children[place];
    setText(button, `${strategy.name} ${strategy.quotedMs.toFixed(1)} → ${strategy.expectedMs.toFixed(1)}`);
    button.title = `quality ${strategy.quality}`;
    button.classList.toggle('running', strategy.name === agent.strategy);
  });
  [agent.min ?? agent.strategies[0].name, agent.max ?? agent.strategies.at(-1).name].forEach((name, side) => {
    const select = cells[6 + side].firstChild;
    if (select.shown !== name) select.value = select.shown = name;
  });
  cells[8].firstChild.disabled = agent.mode === 'learning';
  return [agent.name, agent.source, agent.strategy, millis(agent.measuredMs), undefined, agent.mode];
}

function fillBundle(bundle, cells) {
  const stopped = bundle.state === 'disabled';
  const button = cells[4].firstChild ?? add(cells[4], 'button');
  setText(button, stopped ? 'Start' : 'Stop');
  button.hidden = bundle.state === 'rejected' || bundle.name === 'khora.inspector';
  button.onclick = () => command('/bundle', { name: bundle.name, enabled: stopped });
  cells[2].className = stopped ? 'dim' : bundle.state === 'active' ? '' : 'bad';
  return [bundle.name, bundle.version, bundle.state, bundle.reason ?? ''];
}

function fillHeuristic(advice, cells) {
  const wishes = [
    advice.relaxation !== 1 && `frames ${advice.relaxation}× as long`,
    advice.relaxationLimit < 60 && `frames at most ${advice.relaxationLimit}× as long`,
    advice.tightening !== 1 && `${Math.round(100 * advice.tightening)}% of the target`,
    advice.multiplierCap !== 1 && `a multiplier of at most ${advice.multiplierCap}`,
    advice.cheapest && 'the cheapest strategies',
    advice.negotiate && 'negotiation',
    advice.alert && 'an alert',
    ...Object.entries(advice.importances).map(([agent, level]) => `${agent} as ${level}`),
    ...Object.entries(advice.bounds).map(([agent, {min, max}]) => `${agent} from ${min ?? 'first'} to ${max ?? 'last'}`),
    ...Object.entries(advice.priorityFactors).map(([agent, factor]) => `${agent} at ${factor}× its priority`),
  ].filter(Boolean);
  cells[1].className = wishes.length && !advice.shadow ? '' : 'dim';
  return [advice.source + (advice.shadow ? ', in shadow' : ''), wishes.join(', ') || 'nothing', advice.reason];
}

const fillComponent = use => [
  use.name,
  [use.bytesPerRow ? use.layout : 'tag', use.pinned && 'pinned', use.placement === 'sparse' && 'sparse'].filter(Boolean).join(', '),
  count(use.rows), count(use.scannedPerFrame), count(use.lookupsPerFrame), count(use.togglesPerFrame),
  [
    use.advised && `${use.advised}: ${use.reason}`,
    use.placementAdvice && `edit the record to placement = ${use.placementAdvice.placement.toUpperCase()}: ${use.placementAdvice.reason}`,
  ].filter(Boolean).join('; ') || 'keep'];

function fillEvent(event, cells) {
  cells[1].className = /alert|rejected|quarantined/.test(event.type) ? 'bad' : '';
  return [event.frame, event.type, event.subject, 'to' in event ? `${event.from} → ${event.to}` : '', event.reason];
}

function showTimeline(timeline) {
  const spanAt = drawTimeline(byId('timeline'), timeline);
  byId('timeline').onmousemove = ({ offsetX, offsetY }) => {
    const span = spanAt(offsetX, offsetY);
    if (span) setText(byId('pointed'), `${span.system}, chunk ${span.chunk}: ${(span.endMs - span.startMs).toFixed(3)} ms`);
  };
  byId('systems').replaceChildren();
  [...Map.groupBy(timeline.workers.flat(), span => span.system)].sort(([a], [b]) => a.localeCompare(b)).forEach(([system, spans]) => {
    const total = spans.reduce((sum, span) => sum + span.endMs - span.startMs, 0);
    add(byId('systems'), 'span', { textContent: `${system} ${total.toFixed(2)}` }).style.borderColor = colourOf(system);
  });
}

function show(state) {
  const last = seen.frames.at(-1);
  const missed = seen.frames.filter(frame => frame.workMs > frame.targetMs).length;
  if (last) {
    setText(byId('summary'), `${millis(last.workMs)} of ${millis(last.targetMs)}, multiplier ${last.multiplier.toFixed(2)}, `
      + `${missed} of the last ${seen.frames.length} frames missed`);
  }
  drawChart(byId('chart'), seen.frames);
  if (state.timeline) showTimeline(state.timeline);
  fillTable('agents', state.agents, agent => JSON.stringify([agent.name, agent.strategies.map(each => each.name)]), fillAgent);
  fillTable('events', seen.events, event => event.number, fillEvent);
  fillTable('heuristics', state.heuristics, advice => advice.source, fillHeuristic);
  fillTable('components', state.components, use => use.name, fillComponent);
  fillTable('bundles', state.bundles, bundle => bundle.name, fillBundle);
}

async function poll() {
  try {
    const state = await (await request('GET', '/state', { frame: seen.nextFrame, event: seen.nextEvent })).json();
    const events = state.events.map((event, place) => ({ ...event, number: state.nextEvent - state.events.length + place }));
    seen.frames = [...seen.frames, ...state.frames].filter(frame => frame.frame >= state.nextFrame - CHART_FRAMES);
    seen.events = [...events.reverse(), ...seen.events].slice(0, EVENTS_SHOWN);
    if (seen.lost) setText(byId('trouble'), '');
    Object.assign(seen, { nextFrame: state.nextFrame, nextEvent: state.nextEvent, lost: false });
    if (!byId('hold').checked) show(state);
  } catch (error) {
    seen.lost = true;
    setText(byId('trouble'), error instanceof TypeError ? 'The game does not answer. Has it ended?' : error.message);
  }
  setTimeout(poll, POLL_MS);
}

poll();
