// The values of the entity that is open, or of the singletons, and the editing of a field.

/** `id` is null for the singletons. */
const valueView = { id: null, loading: false };

/** Returns an id as messages give it: 12v1 has the index 12 and the generation 1. */
const shortId = id => `${BigInt.asUintN(32, BigInt(id))}v${BigInt.asUintN(32, BigInt(id) >> 32n)}`;

function addEntityButton(parent, id, text) {
  return add(parent, 'button', { className: 'plain entity', textContent: text, onclick: () => openEntity(id) });
}

/** The button that led here may be gone afterwards, so the focus moves to the heading. */
async function openEntity(id) {
  valueView.id = id;
  setText(byId('edit-trouble'), '');
  await loadValues();
  if (document.activeElement === document.body) byId('entity-title').focus({ preventScroll: true });
  byId('values').closest('section').scrollIntoView({ block: 'nearest' });
}

async function refreshValues() {
  if (valueView.loading) return;
  valueView.loading = true;
  await loadValues().finally(() => valueView.loading = false);
}

async function loadValues() {
  const { id } = valueView;
  const found = await (id === null ? read('/singletons') : read('/entity', { id })).catch(error => error);
  if (id !== valueView.id) return;
  setUseless(byId('singletons'), id === null);
  if (!(found instanceof Error)) {
    showValues(id === null ? 'Singletons' : `Entity ${shortId(found.id)} ${found.name}`, found);
  } else if (found.status === 404) {
    showValues(found.message, { components: {} });
  }
}

function showValues(title, entity) {
  setText(byId('entity-title'), title);
  const rows = Object.entries(entity.components).flatMap(([component, fields]) => {
    const dormant = entity.dormant.includes(component);
    const entries = Object.entries(fields);
    return (entries.length ? entries : [[]]).map(([field, value], place) => ({ component, dormant, field, value, place }));
  });
  fillTable('values', rows, row => JSON.stringify([valueView.id, row.component, row.field, row.dormant]), fillValue);
  const relatives = [
    ...entity.parent ? [{ relation: 'parent', id: entity.parent }] : [],
    ...(entity.children ?? []).map(id => ({ relation: 'child', id })),
    ...(entity.links ?? []).map(link => ({ ...link, relation: `${link.relation} ${link.to ? 'to' : 'from'}`, id: link.to ?? link.from })),
  ];
  byId('relatives').hidden = relatives.length === 0;
  fillTable('relatives', relatives, each => `${each.id} ${each.relation}`, ({ relation, id, fields }, cells) => {
    if (!cells[1].firstChild) addEntityButton(cells[1], id, shortId(id));
    return [relation, undefined, Object.entries(fields ?? {}).map(([field, value]) => `${field} ${value}`).join(', ')];
  });
}

function fillValue({ component, dormant, field, value, place }, cells) {
  const name = place > 0 ? '' : component + (dormant ? ', dormant' : '');
  cells[0].parentElement.className = dormant ? 'dim' : '';
  if (field === undefined || dormant) return [name, field ?? '', value ?? ''];
  const button = cells[2].firstChild ?? add(cells[2], 'button', { className: 'plain' });
  setText(button, value === '' ? '(empty)' : value);
  button.ariaLabel = `Edit ${component}.${field}, now ${value}`;
  button.onclick = () => beginEdit(button, `${component}.${field}`, value);
  const target = /^entity (\d+v\d+)$/.exec(value)?.[1];
  if (cells[2].target !== target) {
    cells[2].target = target;
    cells[2].querySelector('.entity')?.remove();
    if (target) addEntityButton(cells[2], target, 'open').ariaLabel = `Open entity ${target}`;
  }
  return [name, field];
}

/** Puts an input in a value's place. Enter applies it. Escape, or leaving it, drops it. */
function beginEdit(button, field, value) {
  const { id } = valueView;
  const input = add(button.parentElement, 'input', { value, ariaLabel: `New value of ${field}` });
  const end = refocus => {
    input.onblur = null;
    input.remove();
    button.hidden = false;
    if (refocus) button.focus();
  };
  input.onblur = () => end(false);
  input.onkeydown = async ({ key }) => {
    if (key === 'Escape') {
      setText(byId('edit-trouble'), '');
      end(true);
    } else if (key === 'Enter') {
      const edit = { field, value: input.value };
      if (await (id === null ? command('/singletons', edit, 'edit-trouble') : command('/entity', { id, ...edit }, 'edit-trouble'))) {
        await loadValues();
        end(input.isConnected);
      }
    }
  };
  input.focus();
  input.select();
  button.hidden = true;
}

onUse(byId('singletons'), () => openEntity(null));
