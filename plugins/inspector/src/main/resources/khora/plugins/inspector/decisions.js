// The list of events. A decision opens to its figures, and a long reason to its whole text.

const SHORT_REASON = 160;

const LIMITS = {
  none: 'nothing: every agent is at its best',
  time: 'time: the better choice would not fit',
  noise: 'noise: the better choice fits on average, but would miss too many frames',
  switching: 'switching: the better choice gains too little, or was taken back too recently',
  memory: 'memory',
  vram: 'video memory',
  mode: 'an agent\'s mode',
  heuristic: 'a heuristic',
  calibration: 'a calibration run',
};

function addFigures(parent, decision) {
  const { refused } = decision;
  const level = refused?.level === undefined ? '' : ` at ${refused.level}`;
  const list = add(parent, 'dl');
  for (const [term, text] of [
    ['The agent', `measured ${millis(decision.measuredMs)}, expected ${millis(decision.expectedMs)}`],
    ['The frame', `measured ${millis(decision.frameMeasuredMs)}, expected ${millis(decision.frameExpectedMs)}`],
    ['Budget', millis(decision.budgetMs)],
    ['Limit', LIMITS[decision.limit] ?? decision.limit],
    ['Refused', refused ? `${refused.strategy}${level} for ${refused.agent}, a frame of ${millis(refused.frameExpectedMs)}` : 'nothing'],
    ['Decided by', decision.source],
  ]) {
    add(list, 'dt', { textContent: term });
    add(list, 'dd', { textContent: text });
  }
}

function fillReason(cell, event) {
  const text = event.reason.replaceAll(' | at ', '\nat ');
  const beginning = text.split('\n')[0].slice(0, SHORT_REASON);
  const isCut = beginning !== text;
  if (!isCut && !('limit' in event)) return setText(cell, event.reason);
  const details = add(cell, 'details');
  add(details, 'summary', { textContent: beginning + (isCut ? '…' : '') });
  if (isCut) add(details, 'pre', { textContent: text });
  if ('limit' in event) addFigures(details, event);
}

/** An event never changes, so its row is filled once. */
function fillEvent(event, cells) {
  if (cells[0].firstChild) return [];
  setTwoLines(cells[1], event.subject + ('to' in event ? `: ${event.from} → ${event.to}` : ''), event.type);
  cells[1].className = /alert|rejected|quarantined|failed/.test(event.type) ? 'bad' : '';
  fillReason(cells[2], event);
  return [event.frame];
}

function showEvents(events) {
  fillTable('events', events, event => event.number, fillEvent);
}
