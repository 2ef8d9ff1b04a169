// The heuristics, the sensors, the components and the bundles.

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

function fillSensor([metric, reading]) {
  if (reading === null) return [metric, 'not known'];
  if (/Bytes(PerSecond)?$/.test(metric)) return [metric, `${(reading / 2 ** 20).toFixed(1)} MiB`];
  return [metric, count(reading)];
}

function fillComponent(use, cells) {
  const layout = [
    use.dormant ? 'dormant' : use.bytesPerRow ? use.layout : 'tag',
    use.pinned && 'pinned',
    use.placement === 'sparse' && 'sparse',
  ];
  const advice = [
    use.advised && `advised ${use.advised}: ${use.reason}`,
    use.placementAdvice && `edit the record to placement = ${use.placementAdvice.placement.toUpperCase()}: ${use.placementAdvice.reason}`,
  ];
  setTwoLines(cells[1], layout.filter(Boolean).join(', '), advice.filter(Boolean).join('; '));
  const rows = [use.rows > 0 && count(use.rows), use.singleton && 'singleton'].filter(Boolean).join(', ');
  return [
    use.name, undefined, rows || (use.dormant ? '' : '0'),
    count(use.scannedPerFrame), count(use.lookupsPerFrame), count(use.togglesPerFrame)];
}

function fillBundle(bundle, cells) {
  const stopped = bundle.state === 'disabled';
  const button = cells[3].firstChild ?? add(cells[3], 'button');
  setText(button, stopped ? 'Start' : 'Stop');
  button.ariaLabel = `${button.textContent} ${bundle.name}`;
  button.hidden = bundle.state === 'rejected' || bundle.name === 'khora.inspector';
  button.onclick = () => command('/bundle', { name: bundle.name, enabled: stopped });
  setTwoLines(cells[0], bundle.name, bundle.file === bundle.name ? '' : bundle.file);
  setTwoLines(cells[2], bundle.state, bundle.reason ?? '');
  cells[2].className = stopped ? 'dim' : bundle.state === 'active' ? '' : 'bad';
  return [undefined, bundle.version];
}

function showTables(state) {
  fillTable('heuristics', state.heuristics, advice => advice.source, fillHeuristic);
  fillTable('sensors', Object.entries(state.sensors), ([metric]) => metric, fillSensor);
  fillTable('components', state.components, use => use.name, fillComponent);
  fillTable('bundles', state.bundles, bundle => JSON.stringify([bundle.name, bundle.file]), fillBundle);
}
