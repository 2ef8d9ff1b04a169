// Says at a glance how the game is doing, and turns the controls off while what the page shows is stale.

const STALE_MS = 2000;

/** A system counts as failing for this long after it has thrown. */
const FAILING_MS = 5000;

/** More than this share of missed frames, of the latest 120, is worth a warning. */
const MISSED_SHARE = 0.05;

/** The last state that has arrived, and when. A suspended game leaves a request open, so only the clock shows that. */
const health = { state: null, frames: [], arrivedAt: 0, lost: false, stale: false, focused: null };

const missedIn = frames => frames.filter(frame => frame.workMs > frame.targetMs).length;

function showFigures(state, frames) {
  Object.assign(health, { state, frames, arrivedAt: performance.now(), lost: false });
  const last = frames.at(-1);
  if (last) {
    setText(byId('summary'), `${state.fps.toFixed(0)} fps · ${millis(last.workMs)} of ${millis(last.targetMs)} · `
      + `${missedIn(frames)} of ${frames.length} missed`);
  }
  byId('failing').hidden = state.failures.length === 0;
  fillTable('failures', state.failures, failure => JSON.stringify([failure.system, failure.bundle]), failure => [
    failure.system, failure.bundle, count(failure.count),
    failure.sinceMs < 1000 ? 'now' : `${Math.floor(failure.sinceMs / 1000)} s ago`, failure.error]);
  showHealth();
}

/** Returns a few words on a game that answers, and the class for them. */
function verdict({ state, frames }) {
  const latest = frames.slice(-120);
  if (state.paused) return ['Paused', 'warning'];
  if (state.failures.some(failure => failure.sinceMs < FAILING_MS)) return ['Failing', 'bad'];
  return missedIn(latest) > MISSED_SHARE * latest.length ? ['Missing frames', 'warning'] : ['Healthy', 'good'];
}

function showHealth() {
  const { state, frames } = health;
  if (!state) return;
  const ageMs = performance.now() - health.arrivedAt;
  const stale = health.lost || state.stalledMs + ageMs > Math.max(STALE_MS, 3 * (frames.at(-1)?.targetMs ?? 0));
  const [text, className] = stale ? [`No frame for ${Math.floor((state.sinceFrameMs + ageMs) / 1000)} s`, 'bad'] : verdict(health);
  setText(byId('health'), text);
  byId('health').className = className;
  if (stale !== health.stale) setStale(stale);
}

/** A control that is turned off loses the focus, so it gets it back when the game goes on. */
function setStale(stale) {
  health.stale = stale;
  if (stale) health.focused = document.activeElement;
  document.body.classList.toggle('stale', stale);
  document.querySelectorAll('fieldset').forEach(controls => controls.disabled = stale);
  if (!stale && document.activeElement === document.body) health.focused.focus({ preventScroll: true });
}
