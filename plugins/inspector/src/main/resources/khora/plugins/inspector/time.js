// Pause, step, the slider over the history, and the buttons that record.

/** While the slider is held or a move is under way, it shows the user's wish and not the game's step. */
const slider = { held: false, moving: false, wanted: null, movedAt: 0 };

/** `askedAt` is when the state was asked for. One from before the last move would make the slider jump back. */
function showTime(state, askedAt) {
  setText(byId('pause'), state.paused ? 'Resume' : 'Pause');
  byId('pause').onclick = () => command('/time', { action: state.paused ? 'resume' : 'pause' });
  setUseless(byId('rewind'), state.step <= state.firstKept);
  setText(byId('position'), `step ${count(state.step)}`);
  byId('slider').disabled = state.firstKept === state.lastKept;
  byId('slider').title = `Steps ${state.firstKept} to ${state.lastKept} are kept`;
  if (!slider.held && !slider.moving && askedAt >= slider.movedAt) {
    Object.assign(byId('slider'), { min: state.firstKept, max: state.lastKept, value: state.step });
  }
  for (const kind of ['capture', 'trace']) {
    setText(byId(kind), kind in state ? `Stop the ${kind}` : `Start a ${kind}`);
    if (byId(kind).classList.contains('running') && !(kind in state) && byId('recorded').textContent.startsWith(`The ${kind} is going`)) {
      setText(byId('recorded'), `The ${kind} has ended.`);
    }
    byId(kind).classList.toggle('running', kind in state);
    byId(kind).onclick = () => switchRecording(kind, kind in state ? 'stop' : 'start');
  }
}

async function switchRecording(kind, action) {
  const response = await command(`/${kind}`, { action });
  if (response?.status === 200) {
    setText(byId('recorded'), `The ${kind} ${action === 'start' ? 'is going to' : 'is in'} ${await response.text()}`);
  } else if (response?.status === 202) {
    setText(byId('recorded'), `The ${kind} is going to ${action} with the next frame.`);
  }
}

/** A drag asks for many steps. One request is under way at a time, and the next is for the latest wish. */
async function goToStep(step) {
  slider.wanted = step;
  if (slider.moving) return;
  slider.moving = true;
  for (let sent = null; sent !== slider.wanted; ) {
    sent = slider.wanted;
    await command('/time', { action: 'goto', step: sent });
  }
  Object.assign(slider, { moving: false, movedAt: performance.now() });
}

onUse(byId('rewind'), () => command('/time', { action: 'rewind' }));
onUse(byId('step'), () => command('/time', { action: 'step' }));
byId('slider').oninput = event => goToStep(event.target.value);
byId('slider').onpointerdown = () => slider.held = true;
['pointerup', 'pointercancel'].forEach(type => addEventListener(type, () => slider.held = false));
