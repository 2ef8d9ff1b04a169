// Polls the game's state, and hands it to the parts of the page.

const POLL_MS = 250;
const EVENTS_SHOWN = 200;
const seen = { frames: [], events: [], nextFrame: 0, nextEvent: 0 };

/** The state has only the frames and events that are new. */
function remember(state) {
  const events = state.events.map((event, place) => ({ ...event, number: state.nextEvent - state.events.length + place }));
  seen.frames = [...seen.frames, ...state.frames].filter(frame => frame.frame >= state.nextFrame - CHART_FRAMES);
  seen.events = [...events.reverse(), ...seen.events].slice(0, EVENTS_SHOWN);
  Object.assign(seen, { nextFrame: state.nextFrame, nextEvent: state.nextEvent });
}

/** Holding stops only what scrolls away. Whatever has a control always shows the game's present state. */
function show(state, askedAt) {
  showFigures(state, seen.frames);
  showTime(state, askedAt);
  showAgents(state.agents);
  showTables(state);
  offerComponentNames(state.components);
  if (!health.stale) refreshValues();
  if (!byId('hold').checked) {
    showFrames(seen.frames, state.worstFrames);
    showEvents(seen.events);
    if (state.timeline) showTimeline(state.timeline);
  }
}

async function poll() {
  try {
    const askedAt = performance.now();
    const state = await read('/state', { frame: seen.nextFrame, event: seen.nextEvent });
    if (health.lost) setText(byId('trouble'), '');
    remember(state);
    show(state, askedAt);
  } catch (error) {
    health.lost = true;
    setText(byId('trouble'), error.message);
  }
  setTimeout(poll, POLL_MS);
}

// The header stays at the top, so whatever gets the focus is scrolled to below it.
const header = document.querySelector('header');
new ResizeObserver(() => document.documentElement.style.scrollPaddingTop = `${header.offsetHeight + 8}px`).observe(header);

setInterval(showHealth, POLL_MS);
poll();
startSearch();
