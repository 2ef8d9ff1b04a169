// Draws the chart of the frames and the timeline of the workers.

const CHART_FRAMES = 600;
const MARGIN = { left: 64, right: 36, top: 16, bottom: 20 };
const MARKS = ['collections', 'repacks', 'swaps'];

/** A click finds the tallest frame within this many pixels, since the chart moves while one aims. */
const CLICK_REACH = 8;

const themed = name => getComputedStyle(document.documentElement).getPropertyValue('--' + name);

/** Derives a colour from the name, so that a system keeps it from frame to frame. */
function colourOf(system) {
  const hash = [...system].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 7);
  return system.startsWith('(') ? '#66738a' : `hsl(${hash * 137.5 % 360} 60% 62%)`;
}

/** Clears a canvas at the screen's resolution, and returns its context with the origin inside the margins. */
function prepareCanvas(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext('2d');
  context.scale(devicePixelRatio, devicePixelRatio);
  context.translate(MARGIN.left, MARGIN.top);
  context.font = '12px system-ui, sans-serif';
  context.textBaseline = 'middle';
  const label = (text, x, y, align, colour = 'dim') => {
    context.fillStyle = themed(colour);
    context.textAlign = align;
    context.fillText(text, x, y);
  };
  return {
    context, label,
    width: canvas.clientWidth - MARGIN.left - MARGIN.right,
    height: canvas.clientHeight - MARGIN.top - MARGIN.bottom,
  };
}

/**
 * Returns the times of the grid's lines, and a function that gives a time's share of the chart's height. The scale is
 * linear up to twice the target. Any slower frames get a logarithmic part above that, so that none is cut off.
 */
function timeScale(frames) {
  const knee = 4 * Math.ceil(Math.max(...frames.map(frame => frame.targetMs)) / 2);
  const slowest = Math.max(...frames.map(frame => frame.workMs));
  if (slowest <= knee) return { lines: [0, 1, 2, 3, 4].map(quarter => knee * quarter / 4), shareOf: ms => ms / knee };
  const top = Math.max(slowest, 4 * knee);
  const shareOf = ms => ms <= knee ? ms / knee / 2 : 0.5 + Math.log(ms / knee) / Math.log(top / knee) / 2;
  const lines = [0, knee / 2, knee];
  for (let ms = 10; ms <= top; ms *= 10) {
    if (shareOf(ms) - shareOf(lines.at(-1)) >= 0.08) lines.push(ms);
  }
  return { lines, shareOf };
}

/** Returns the slowest of the missed frames, far enough apart for each to have a label. */
function peaksOf(frames, xOf) {
  const peaks = [];
  for (const frame of frames.filter(each => each.workMs > each.targetMs).sort((a, b) => b.workMs - a.workMs)) {
    if (peaks.length < 4 && peaks.every(peak => Math.abs(xOf(peak) - xOf(frame)) > 64)) peaks.push(frame);
  }
  return peaks;
}

/** Highlights the frame with the number `opened`. Returns a function that finds the frame that a click means. */
function drawChart(canvas, frames, opened) {
  const { context, label, width, height } = prepareCanvas(canvas);
  if (frames.length === 0) return () => undefined;
  const last = frames.at(-1).frame;
  const { lines, shareOf } = timeScale(frames);
  const xOf = frame => width * (1 - (last - frame.frame) / CHART_FRAMES);
  const yOf = ms => height * (1 - shareOf(ms));
  const fill = (colour, ...rectangle) => {
    context.fillStyle = themed(colour);
    context.fillRect(...rectangle);
  };
  const trace = (colour, y) => {
    context.beginPath();
    frames.forEach(frame => context.lineTo(xOf(frame), y(frame)));
    context.strokeStyle = themed(colour);
    context.stroke();
  };

  for (const ms of lines) {
    fill('line', 0, yOf(ms), width, 1);
    label(ms < 1000 ? `${ms} ms` : `${ms / 1000} s`, -6, yOf(ms), 'right');
  }
  [0, 0.5, 1].forEach(multiplier => label(multiplier, width + 6, height * (1 - multiplier), 'left', 'multiplier'));
  label(`${CHART_FRAMES} frames ago`, 0, height + 14, 'left');
  label(`frame ${last}`, width, height + 14, 'right');
  trace('multiplier', frame => height * (1 - frame.multiplier));
  for (const frame of frames) {
    const missed = frame.workMs > frame.targetMs;
    const thickness = Math.max(missed ? 2 : 1, width / CHART_FRAMES + 0.5);
    if (frame.frame === opened) fill('ink', xOf(frame) - 1, 0, 1, height);
    fill(missed ? 'bad' : 'work', xOf(frame) - thickness, yOf(frame.workMs), thickness, height - yOf(frame.workMs));
    MARKS.forEach((mark, place) => frame[mark] && fill(mark, xOf(frame) - 3, height + 1 + 2 * place, 5, 3));
  }
  trace('target', frame => yOf(frame.targetMs));
  for (const peak of peaksOf(frames, xOf)) {
    const x = Math.min(Math.max(xOf(peak), 28), width - 28);
    fill('card', x - 27, yOf(peak.workMs) - 15, 54, 14);
    label(millis(peak.workMs), x, yOf(peak.workMs) - 8, 'center', 'ink');
  }
  return x => slowestOf(frames.filter(frame => Math.abs(xOf(frame) + MARGIN.left - x) <= CLICK_REACH));
}

function slowestOf(frames) {
  return frames.reduce((slowest, frame) => frame.workMs > slowest.workMs ? frame : slowest, frames[0]);
}

/** Returns a function that finds the span at a point of the canvas. */
function drawTimeline(canvas, timeline) {
  canvas.style.height = Math.max(140, 18 * timeline.workers.length) + 'px';
  const { context, label, width, height } = prepareCanvas(canvas);
  const scale = width / Math.max(timeline.workMs, 0.001);
  const row = height / timeline.workers.length;
  timeline.workers.forEach((spans, worker) => {
    label(`worker ${worker}`, -6, (worker + 0.5) * row, 'right');
    for (const span of spans) {
      context.fillStyle = colourOf(span.system);
      context.fillRect(span.startMs * scale, worker * row + 2, Math.max(0.5, (span.endMs - span.startMs) * scale - 1), row - 4);
    }
  });
  label(`frame ${timeline.frame}`, 0, height + 12, 'left');
  label(`${timeline.workMs.toFixed(2)} ms`, width, height + 12, 'right');
  return (x, y) => timeline.workers[Math.floor((y - MARGIN.top) / row)]
    ?.find(span => span.startMs * scale - 1 <= x - MARGIN.left && x - MARGIN.left <= span.endMs * scale + 1);
}
