// The chart of the latest frames, the worst of the run, the frame that is open, and the timeline.

const FOLLOW_MS = 1000;

/** `opened` is the number of the frame that the user has chosen, or null while the panel follows the latest. */
const frameView = { frames: [], opened: null, followedAt: -Infinity, frameAt: () => undefined };

function showFrames(frames, worstFrames) {
  frameView.frames = frames;
  redrawChart();
  fillChildren(byId('worst'), 'button', worstFrames, frame => frame.frame, (frame, button) => {
    setText(button, `${millis(frame.workMs)} at ${frame.frame}`);
    button.title = frame.causes.join('; ');
    button.onclick = () => openFrame(frame.frame);
  });
  if (frameView.opened === null && frames.length && performance.now() - frameView.followedAt > FOLLOW_MS) {
    frameView.followedAt = performance.now();
    loadFrame(frames.at(-1).frame);
  }
}

function redrawChart() {
  frameView.frameAt = drawChart(byId('chart'), frameView.frames, frameView.opened);
  setUseless(byId('follow'), frameView.opened === null);
}

function openFrame(number) {
  if (number === undefined) return;
  frameView.opened = number;
  byId('frame-title').ariaLive = number === null ? 'off' : 'polite';
  redrawChart();
  if (number !== null) loadFrame(number);
}

async function loadFrame(number) {
  const openedBefore = frameView.opened;
  const frame = await read('/frame', { number }).catch(error => error);
  if (frameView.opened !== openedBefore) return;
  if (!(frame instanceof Error)) {
    showFrame(frame);
  } else if (openedBefore !== null) {
    setText(byId('frame-title'), `Frame ${number}`);
    setText(byId('frame-marks'), frame.message);
    byId('costs').tBodies[0].replaceChildren();
  }
}

/** Returns a row for each bundle, followed by those of its systems, the costliest first. */
function costRows(frame) {
  const costs = [...frame.systems, ...frame.engine.map(cost => ({ ...cost, bundle: '(engine)' }))];
  return [...Map.groupBy(costs, cost => cost.bundle)]
    .map(([name, systems]) => ({ name, systems, ms: systems.reduce((sum, system) => sum + system.ms, 0) }))
    .sort((a, b) => b.ms - a.ms)
    .flatMap(bundle => [bundle, ...bundle.systems]);
}

function showFrame(frame) {
  setText(byId('frame-title'), `Frame ${frame.frame}: ${millis(frame.workMs)} of ${millis(frame.targetMs)}`);
  setText(byId('frame-marks'), frame.causes.join('; '));
  fillTable('costs', costRows(frame), row => JSON.stringify([row.bundle, row.name]), (row, cells) => {
    cells[0].parentElement.className = row.systems ? 'bundle' : '';
    if (!row.systems) {
      const bar = cells[2].firstChild ?? add(cells[2], 'div', { className: 'share' });
      bar.style.width = `${Math.min(100, 100 * row.ms / frame.workMs)}%`;
      bar.style.background = colourOf(row.name);
    }
    return [row.name, row.ms.toFixed(2)];
  });
}

/** Returns the frame that a key opens, if there is one. */
function frameForKey(key) {
  const { frames } = frameView;
  const from = frameView.opened ?? Infinity;
  const missed = frame => frame.workMs > frame.targetMs;
  switch (key) {
    case 'ArrowLeft': return frames.findLast(frame => frame.frame < from);
    case 'ArrowRight': return frames.find(frame => frame.frame > from);
    case 'PageUp': return frames.findLast(frame => frame.frame < from && missed(frame));
    case 'PageDown': return frames.find(frame => frame.frame > from && missed(frame));
    case 'Home': return slowestOf(frames);
    default: return undefined;
  }
}

byId('chart').onclick = ({ offsetX }) => openFrame(frameView.frameAt(offsetX)?.frame);
byId('chart').onkeydown = event => {
  if (/^(Arrow(Left|Right)|Page(Up|Down)|Home)$/.test(event.key)) event.preventDefault();
  openFrame(frameForKey(event.key)?.frame);
};
onUse(byId('follow'), () => openFrame(null));
addEventListener('resize', redrawChart);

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
