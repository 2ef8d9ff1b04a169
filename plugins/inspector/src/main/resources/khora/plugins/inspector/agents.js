// The agents, with the controls that pin, bound and free them.

/** How long a menu shows a bound that the game has accepted and not yet put into effect. */
const SETTLING_MS = 2000;

/**
 * A closed menu changes its value with each arrow key. Such a choice is only applied with Enter or on leaving the
 * menu, and Escape drops it. `menu.browsing` is true meanwhile.
 */
function onChoice(menu, apply) {
  let keyIsDown = false;
  const endBrowsing = () => {
    if (menu.browsing) apply();
    menu.browsing = false;
  };
  menu.onkeydown = event => {
    keyIsDown = !event.altKey && !['Enter', ' ', 'Tab'].includes(event.key);
    if (event.key === 'Escape') menu.browsing = false;
    if (event.key === 'Enter' && menu.browsing) {
      event.preventDefault();
      endBrowsing();
    }
  };
  menu.onkeyup = menu.onpointerdown = () => keyIsDown = false;
  menu.onchange = () => {
    menu.browsing = keyIsDown;
    if (!keyIsDown) apply();
  };
  menu.onblur = endBrowsing;
}

function buildAgentControls(agent, cells) {
  const strategies = add(cells[2], 'div', { className: 'chips' });
  const bounds = add(cells[4], 'div', { className: 'chips' });
  const menus = ['At least', 'At most'].map(side => add(bounds, 'select', { ariaLabel: `${side}, for ${agent.name}` }));
  const steer = async parameters => {
    bounds.settlesAt = parameters.mode === 'bounded' ? performance.now() + SETTLING_MS : 0;
    if (!await command('/agent', { name: agent.name, ...parameters })) bounds.settlesAt = 0;
  };
  for (const { name } of agent.strategies) {
    add(strategies, 'button', {
      value: name, ariaLabel: `Pin ${agent.name} to ${name}`, onclick: () => steer({ mode: 'manual', strategy: name }) });
    menus.forEach(menu => add(menu, 'option', { value: name, textContent: name }));
  }
  for (const menu of menus) {
    onChoice(menu, () => {
      // The bounds may not cross, so the other one moves along.
      if (menus[0].selectedIndex > menus[1].selectedIndex) menus.forEach(each => each.value = menu.value);
      steer({ mode: 'bounded', min: menus[0].value, max: menus[1].value });
    });
  }
  onUse(add(bounds, 'button', { textContent: 'Free', ariaLabel: `Free ${agent.name}` }), () => steer({ mode: 'learning' }));
}

function fillAgent(agent, cells) {
  if (!cells[2].firstChild) buildAgentControls(agent, cells);
  agent.strategies.forEach((strategy, place) => {
    const button = cells[2].firstChild.children[place];
    setText(button, `${strategy.name} ${strategy.quotedMs?.toFixed(1) ?? '?'} → ${strategy.expectedMs?.toFixed(1) ?? '?'}`);
    button.title = `quality ${strategy.quality}`;
    button.classList.toggle('running', strategy.name === agent.strategy);
  });
  const bounds = cells[4].firstChild;
  [agent.min ?? agent.strategies[0].name, agent.max ?? agent.strategies.at(-1).name].forEach((name, side) => {
    const menu = bounds.children[side];
    const isBeingChosen = menu.browsing || performance.now() < bounds.settlesAt;
    if (!isBeingChosen && menu.value !== name) menu.value = name;
  });
  setUseless(bounds.lastChild, agent.mode === 'learning');
  setTwoLines(cells[0], agent.name, agent.source);
  setTwoLines(cells[1], agent.strategy + (agent.level === null ? '' : ` at ${agent.level}`), millis(agent.measuredMs));
  setTwoLines(cells[3], agent.mode + (agent.overridden ? ', overridden' : ''), agent.overridden ?? '');
  cells[3].className = agent.overridden ? 'warning' : '';
  return [];
}

function showAgents(agents) {
  fillTable('agents', agents, agent => JSON.stringify([agent.name, agent.strategies.map(each => each.name)]), fillAgent);
}
